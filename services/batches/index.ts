export { announceBatch } from './announce.js';
export { createBatches, MAX_ASYNC_TRACES, type Batches } from './batches.js';
export { createPromotions } from './promotions.js';
export { batchKind } from './run-kind.js';
