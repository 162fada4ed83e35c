export { createLoadedTraces, type LoadedTraces } from './loaded-traces.js';
export { createTraces, type StoredTrace, type Traces, type Upload } from './traces.js';
export { blockingLeases, drainLeases, liveHolders, liveLeases, type LeaseRow } from './leases.js';
export { findTrace, traceNotFound } from './queries.js';
export type { NewTrace } from './storage.js';
