import type { Table } from './rpc.js';
import type { FileEnding } from './trace-file.js';

export interface TraceFile {
  tenantId: string;
  sha256: string;
  sizeBytes: number;
  path: string;
  /** The trace is no file: a trace processor on this port of 127.0.0.1 has it loaded. */
  rpcPort?: number;
}

export interface Session {
  /** Of the trace processor that answers. */
  version: string;
  ending: FileEnding;
  query(sql: string): Promise<Table>;
}

export interface SessionOptions {
  /** Required for SQL that we did not write: it gets a copy of the loaded trace, discarded afterwards. */
  isolated?: boolean;
  /** Nothing else will want the trace soon, so it is not kept loaded at the cost of those that are. */
  isPassing?: boolean;
  signal?: AbortSignal;
}
