export { aggregate, batchStatus, typicalOrdinal } from './aggregate.js';
export { analyseEntry } from './entry.js';
export { batchAnswer, batchCsv, batchPage, measuredSpreads, type BatchView } from './page.js';
