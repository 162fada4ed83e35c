export type { DedicatedInstance } from './dedicated.js';
export type { Engine, TraceFile, WithFile } from './engine.js';
export { fatalError, relayQuery, relayStatus, relayStream } from './relay.js';
