export { blockingLeases, drainLeases, liveHolders, liveLeases, type LeaseRow } from './leases.js';
export { createLoadedTraces, type LoadedTraces } from './loaded-traces.js';
export { findTrace, traceNotFound, type TraceFilter } from './queries.js';
export type { SelectedTrace, Selection } from './selection.js';
export type { NewMapping, NewTrace } from './storage.js';
export { storedFile } from './stored-file.js';
export { checkTags, fittedTags, parseTags } from './tags.js';
export { createTraces, type Traces, type Upload } from './traces.js';
