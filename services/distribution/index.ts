export { createDistribution, type Distribution } from './distribution.js';
export type { HelpWithQuery } from './helper.js';
