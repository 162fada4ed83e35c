export { askOnce, tryTools, type Ask, type Completion, type Question } from './calls.js';
export * from './endpoint.js';
export { credentialSourcesOf, routeFromEnvironment } from './environment.js';
export { describeModelError, MODEL_ERRORS } from './failures.js';
export type { Model, ModelFailure, ModelLimits, ModelUsage } from './model.js';

export { modelFromEnvironment } from './environment.js';
