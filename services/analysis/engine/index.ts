export type { DedicatedInstance } from './dedicated.js';
export type { Engine, TraceFile } from './engine.js';
export { fatalError, relayQuery, relayStatus, relayStream } from './relay.js';
