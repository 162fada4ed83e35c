export type { Engine, TraceFile } from './engine.js';
