export { createBatches, type Batches } from './batches.js';
export { batchJob } from './job.js';
export { createPromotions, type Promotions } from './promotions.js';
