import type { Config } from '../config.js';
import { modelAt } from './endpoint.js';
import { routeFromEnvironment } from './environment.js';
import type { Model } from './model.js';

export { askOnce, tryTools, type Ask, type Completion, type Question } from './calls.js';
export * from './endpoint.js';
export { credentialSourcesOf, routeFromEnvironment } from './environment.js';
export { describeModelError, MODEL_ERRORS } from './failures.js';
export type { Model, ModelFailure, ModelLimits, ModelUsage } from './model.js';

/** Throws `not_supported` if the environment asks for Bedrock, Vertex or another runtime. */
export function modelFromEnvironment(config: Config): Model | undefined {
  const route = routeFromEnvironment(config);
  return route && modelAt(route);
}
