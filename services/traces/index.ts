export { createLoadedTraces, type LoadedTraces } from './loaded-traces.js';
export { createTraces, type StoredTrace, type Traces, type Upload } from './traces.js';
