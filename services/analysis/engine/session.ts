import type { Table } from './rpc.js';
import type { FileEnding } from './trace-file.js';

/** An instance that has just loaded a trace, and has served nobody yet. */
export interface FreshInstance {
  query: Session['query'];
  /** Loads the trace again, behind these protobuf packets. */
  reload: (packets: Uint8Array) => Promise<unknown>;
}

/** Gives a trace's classes, methods and fields their names from before R8. */
export interface TraceMapping {
  sha256: string;
  /** It leaves the view `_th_mapping`, whose one cell is the `MappingFit`. */
  apply(instance: FreshInstance): Promise<void>;
}

export interface TraceFile {
  tenantId: string;
  sha256: string;
  sizeBytes: number;
  /** Empty for no trace at all, which gives SQL with empty tables. */
  path: string;
  /** The trace is no file: a trace processor on this port of 127.0.0.1 has it loaded. */
  rpcPort?: number;
  mapping?: TraceMapping;
}

export interface Session {
  /** Of the trace processor that answers. */
  version: string;
  ending: FileEnding;
  query(sql: string, options?: { withTypes?: boolean }): Promise<Table>;
}

export interface SessionOptions {
  /** Required for SQL that we did not write: it gets a copy of the loaded trace, discarded afterwards. */
  isolated?: boolean;
  /** Isolates the work without a copy: it loads an instance of its own, which is discarded afterwards. */
  once?: { withRawEvents: boolean };
  /** Nothing else will want the trace soon, so it is not kept loaded at the cost of those that are. */
  isPassing?: boolean;
  signal?: AbortSignal;
}
