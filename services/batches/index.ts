export { createBatches, type Batches } from './batches.js';
export { batchJob } from './job.js';
export { createPromotions } from './promotions.js';
