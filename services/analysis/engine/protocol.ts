import type { ErrorCode } from '../../platform/error-codes.js';
import type { ResultLimits, SqlPackage } from './calls.js';
import type { Table } from './rpc.js';
import type { SessionOptions, TraceFile } from './session.js';
import type { FileEnding } from './trace-file.js';

export interface WorkerSetup {
  module: WebAssembly.Module;
  binaryHash: string;
  sqlPackage: SqlPackage;
  resultLimits: ResultLimits;
}

export type TraceToLoad = Pick<TraceFile, 'path' | 'sizeBytes'> & { memoryLimit: number };

export interface OpenRequest extends TraceToLoad {
  /** Names the loaded instance among those that the thread keeps. */
  key: string;
  /** Work on a copy of the loaded instance, and discard the copy afterwards. */
  isolated: boolean;
  /** With `isolated`: work on the instance itself, and keep none. */
  once?: SessionOptions['once'];
  /** Load the trace anew, behind any `packets`, and work on the instance that is kept. */
  fresh?: { packets?: Uint8Array };
}

/** What an engine thread does for the pool. It has one session open at a time. */
export interface WorkerMethods {
  version(): string;
  open(request: OpenRequest): Promise<FileEnding>;
  query(request: { sql: string; withTypes?: boolean }): Table;
  /** Loads the one trace of a thread that serves a viewer. Returns the instance's size. */
  dedicate(request: TraceToLoad & { packets?: Uint8Array }): Promise<number>;
  /** Passes a viewer's bytes to that instance. There is no reply if it is past the limit on results. */
  relay(request: { stream: Uint8Array; memoryLimit: number }): { reply?: Uint8Array; bytes: number };
  /** Returns the size of the instance that stays loaded, or 0 if none does. */
  close(): number;
  evict(keys: string[]): void;
}

export interface WorkerRequest {
  method: keyof WorkerMethods;
  argument: unknown;
}

export type WorkerReply = { value: unknown } | { error: { code?: ErrorCode; message: string } };
