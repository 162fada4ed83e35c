export { createComparisons, refuseUnsupported, trimmed, type Comparisons } from './comparisons.js';
