import type { DedicatedInstance } from './dedicated.js';
import type { Session, SessionOptions, TraceFile } from './session.js';

export interface EngineStats {
  budgetBytes: number;
  committedBytes: number;
  queueLength: number;
  loaded: { sha256: string; bytes: number; busy: boolean }[];
  /** What the native shell has loaded, outside the budget. */
  native: { sha256: string; busy: boolean }[];
}

export interface Engine {
  version: string;
  /** Tells apart two builds of one version. */
  binaryHash: string;
  /** How many sessions one tenant can have running at once. */
  concurrency: number;
  /** Runs `work` on a loaded trace when its turn comes. It may run twice, so it must only query. */
  withTrace<T>(trace: TraceFile, options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T>;
  /** Loads a trace into an instance that the caller keeps to itself, until `signal` aborts. */
  dedicate: (trace: TraceFile, signal: AbortSignal) => Promise<DedicatedInstance>;
  /** Frees the instances of these traces, busy ones when their work ends. Returns how many were idle. */
  unload(tenantId: string, hashes: string[]): number;
  stats(tenantId: string): EngineStats;
  /** Of the pool, over all tenants. */
  load(): Record<'busy' | 'waiting' | 'loaded' | 'committedBytes' | 'budgetBytes', number>;
  close(): Promise<void>;
}
