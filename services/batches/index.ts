export { announceBatch } from './announce.js';
export { createBatches } from './batches.js';
export { createPromotions } from './promotions.js';
export { batchKind } from './run-kind.js';
