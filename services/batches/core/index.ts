export { aggregate, batchStatus, typicalOrdinal } from './aggregate.js';
export { analyseEntry } from './entry.js';
export { batchAnswer, batchBody, batchCsv, batchPage, batchTitle, type BatchView } from './page.js';
export { measuredSpreads, nameOf } from './spreads.js';
