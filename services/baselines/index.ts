export { createBaselines, type Baselines } from './baselines.js';
export { createThresholdRuns, type ThresholdRuns } from './threshold-runs.js';
