export { createComparisons, refuseUnsupported, trimmed, type Comparisons } from './comparisons.js';
export { refuseMisspelt } from './core/metric-keys.js';
