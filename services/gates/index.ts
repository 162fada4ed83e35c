export { createAlerts } from './alerts/alerts.js';
export { watchBranches } from './alerts/watcher.js';
export { createBuilds } from './builds/builds.js';
export { createGates, type Gates } from './gates.js';
export { gateKind } from './run-kind.js';
