import { setMaxListeners } from 'node:events';
import type { Config } from '../../platform/config.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import type { SqlPackage } from './calls.js';
import type { DedicatedInstance } from './dedicated.js';
import { externalSession } from './external.js';
import { startNative } from './native.js';
import { startPool } from './pool.js';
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

/** Runs `work` with the trace at its path, fetching it if it is kept on another machine. */
export type WithFile = <T>(trace: TraceFile, work: () => Promise<T>) => Promise<T>;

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

/** Chooses the trace processor for each piece of work: Wasm, the native shell, or one that the user runs. */
export async function startEngine(
  limits: Config['engine'],
  sqlPackage: SqlPackage,
  withFile: WithFile = (_trace, work) => work(),
): Promise<Engine> {
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const native = limits.nativePath ? await startNative(limits.nativePath, limits, sqlPackage) : undefined;
  const pool = await startPool(limits, sqlPackage, shutdown.signal);

  const engine: Engine = {
    ...pool,
    version:
      native && native.version !== pool.version ? `${pool.version}, native ${native.version}` : pool.version,

    async withTrace(trace, options, work) {
      const signals = options.signal ? [shutdown.signal, options.signal] : [shutdown.signal];
      if (trace.rpcPort) return work(await externalSession(trace.rpcPort, limits, sqlPackage, signals));
      if (!native) return pool.withTrace(trace, options, work);
      if (!native.isNeededFor(trace) || options.isolated) {
        try {
          return await pool.withTrace(trace, options, work);
        } catch (error) {
          if (!hasCode(error, 'memory_limit_exceeded')) throw error;
          // SQL on a native build can read and write the server's files.
          if (options.isolated)
            throw new CodedError(error.code, `${error.message} The native shell runs built-in Skills only.`);
        }
      }
      return native.withTrace(trace, { isPassing: options.isPassing, signals }, work);
    },

    unload: (tenantId, hashes) => pool.unload(tenantId, hashes) + (native?.unload(tenantId, hashes) ?? 0),

    stats: (tenantId) => ({ ...pool.stats(tenantId), native: native?.loaded(tenantId) ?? [] }),

    async close() {
      const reason = new CodedError('shutting_down', 'The server is shutting down. Try again shortly.');
      shutdown.abort(reason);
      await Promise.all([pool.close(), native?.close(reason)]);
    },
  };

  return {
    ...engine,
    withTrace: (trace, options, work) => withFile(trace, () => engine.withTrace(trace, options, work)),
    dedicate: (trace, signal) => withFile(trace, () => engine.dedicate(trace, signal)),
  };
}
