export { createAlerts } from './alerts/alerts.js';
export { watchBranches } from './alerts/watcher.js';
export { createBuilds } from './builds/builds.js';
export type { Neighbours } from './builds/neighbours.js';
export { SAMPLE_BRANCH, type Overview } from './builds/overview.js';
export { createGates, type Gates } from './gates.js';
export { gateKind } from './run-kind.js';
export { createSampleHistory } from './sample-history.js';
