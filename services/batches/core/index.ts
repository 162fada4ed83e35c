export { aggregate, batchStatus, typicalOrdinal } from './aggregate.js';
export { batchAnswer, describeClusters, groupName, pooledAnswer } from './answer.js';
export { analyseEntry } from './entry.js';
export { batchBody, batchCsv, batchPage, batchTitle, type BatchView } from './page.js';
export { measuredSpreads, type Measured } from './samples.js';
export { explainSlowTail, traceIdOf } from './slow-tail.js';
export { nameOf } from './spreads.js';
export { checkGroupBy, dividingKeys } from './tags.js';
export { describeTail, describeTailCause } from './tail-section.js';
