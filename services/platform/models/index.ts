import type { Config } from '../config.js';
import type { Model, ModelFailure } from './model.js';

export type { Model, ModelFailure, ModelLimits, ModelUsage } from './model.js';

export const modelFromEnvironment = (_config: Config): Model | undefined => undefined;

export const describeModelError = (_error: unknown): ModelFailure => ({
  code: 'model_failed',
  message: 'The model call failed.',
  retryable: false,
});
