export { createBaselines } from './baselines.js';
export { createThresholdRuns } from './threshold-runs.js';
