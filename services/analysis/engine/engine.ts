import { readFile } from 'node:fs/promises';
import type { Config } from '../../platform/config.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { packagePath } from '../../platform/package-info.js';
import { PAGE_BYTES } from './host-imports.js';
import type { SqlPackage } from './processor.js';
import type { Table } from './rpc.js';
import { Scheduler } from './scheduler.js';
import { EngineThread, type Deadline } from './thread.js';
import type { FileEnding } from './trace-file.js';

const MIB = 1 << 20;
const WASM_MAX_BYTES = 2 ** 32 - PAGE_BYTES;
/** A thread with less than this to itself could load only the smallest traces. */
const MIN_BYTES_PER_THREAD = 256 * MIB;
/** A generous guess at an instance's memory per byte of trace. Work that outgrows it is run again. */
const BYTES_PER_TRACE_BYTE = 16;

export interface TraceFile {
  tenantId: string;
  sha256: string;
  sizeBytes: number;
  path: string;
}

export interface Session {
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
}

export interface Engine {
  version: string;
  /** How many sessions one tenant can have running at once. */
  concurrency: number;
  /** Runs `work` on a loaded trace when its turn comes. It may run twice, so it must only query. */
  withTrace<T>(trace: TraceFile, options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T>;
  /** Frees the instances of these traces, busy ones when their work ends. Returns how many were idle. */
  unload(tenantId: string, hashes: string[]): number;
  stats(tenantId: string): EngineStats;
  close(): Promise<void>;
}

export async function startEngine(limits: Config['engine'], sqlPackage: SqlPackage): Promise<Engine> {
  const module = await WebAssembly.compile(await readFile(packagePath('vendor/engine/trace_processor.wasm')));
  const resultLimits = { maxRows: limits.maxResultRows, maxBytes: limits.maxResultBytes };
  const budget = limits.memoryBytes;
  const concurrency = Math.max(1, Math.min(limits.threads, Math.floor(budget / MIN_BYTES_PER_THREAD)));
  const first = new EngineThread({ module, sqlPackage, resultLimits });
  const threads = [first, ...Array.from({ length: concurrency }, () => new EngineThread(first.setup))];
  const scheduler = new Scheduler(threads, budget);
  const shutdown = new AbortController();
  const sessions = new Set<{ tenantId: string; sha256: string; isKept: boolean }>();
  // Half of the budget is left for idle instances and large traces.
  const usualClaim = Math.max(budget / threads.length / 2, MIN_BYTES_PER_THREAD / 2);

  const deadline = (ms: number, what: string, setting: string): Deadline => ({
    ms,
    error: () =>
      new CodedError('query_timeout', `${what} was stopped after ${ms} ms. Reduce it, or raise ${setting}.`),
  });
  const loadDeadline = deadline(limits.loadTimeoutMs, 'Loading the trace', 'SMARTPERFETTO_LOAD_TIMEOUT_MS');
  const queryDeadline = deadline(limits.queryTimeoutMs, 'The query', 'SMARTPERFETTO_QUERY_TIMEOUT_MS');

  async function attempt<T>(
    trace: TraceFile,
    { isolated = false, isPassing = false, signal }: SessionOptions,
    work: (session: Session) => Promise<T>,
    memoryLimit: number,
  ): Promise<T> {
    shutdown.signal.throwIfAborted();
    const { tenantId, sha256, path } = trace;
    const key = JSON.stringify([tenantId, sha256, isolated]);
    const thread = await scheduler.acquire(
      { tenantId, key, bytes: memoryLimit * (isolated ? 2 : 1) },
      signal,
    );
    const session = { tenantId, sha256, isKept: !isPassing || thread.residents.has(key) };
    sessions.add(session);
    const cancel = (): void => void thread.stop(signal?.reason);
    signal?.addEventListener('abort', cancel);
    const startedAt = performance.now();
    let loadMs = thread.residents.get(key)?.loadMs;
    const call: EngineThread['call'] = (...args) => {
      shutdown.signal.throwIfAborted();
      signal?.throwIfAborted();
      return thread.call(...args);
    };
    try {
      const ending = await call('open', { key, path, isolated, memoryLimit }, loadDeadline);
      loadMs ??= performance.now() - startedAt;
      return await work({ ending, query: (sql) => call('query', sql, queryDeadline) });
    } finally {
      signal?.removeEventListener('abort', cancel);
      const bytes = thread.started ? await thread.call('close', undefined).catch(() => 0) : 0;
      thread.residents.delete(key);
      if (bytes)
        thread.residents.set(key, { tenantId, sha256, bytes, loadMs: loadMs ?? 0, lastUsed: Date.now() });
      if (!session.isKept) thread.evict([key]);
      sessions.delete(session);
      scheduler.release(thread);
    }
  }

  const residentsOf = (tenantId: string) =>
    threads.flatMap((thread) =>
      [...thread.residents]
        .filter(([, resident]) => resident.tenantId === tenantId)
        .map(([key, { sha256, bytes }]) => ({
          thread,
          key,
          sha256,
          bytes,
          busy: scheduler.isInUse(thread, key),
        })),
    );

  return {
    version: /v[\d.]+/.exec(await first.call('version', undefined))?.[0] ?? 'unknown',
    concurrency,

    async withTrace(trace, options, work) {
      const copies = options.isolated ? 2 : 1;
      const most = Math.floor(Math.min(limits.traceMemoryBytes, WASM_MAX_BYTES, budget / copies));
      const held = residentsOf(trace.tenantId).filter(({ sha256 }) => sha256 === trace.sha256);
      const guess = Math.max(
        usualClaim / copies,
        trace.sizeBytes * BYTES_PER_TRACE_BYTE,
        ...held.map((r) => r.bytes),
      );
      for (const memoryLimit of guess < most ? [Math.floor(guess), most] : [most]) {
        try {
          return await attempt(trace, options, work, memoryLimit);
        } catch (error) {
          if (!hasCode(error, 'memory_limit_exceeded')) throw error;
        }
      }
      throw new CodedError(
        'memory_limit_exceeded',
        `This needs more than the ${Math.round(most / MIB)} MiB that the engine may use for one trace. Record a ` +
          'shorter trace or narrow the query, or raise SMARTPERFETTO_TRACE_MEMORY_MB (at most 4096) and ' +
          'SMARTPERFETTO_ENGINE_MEMORY_MB.',
      );
    },

    unload(tenantId, hashes) {
      for (const session of sessions)
        session.isKept &&= session.tenantId !== tenantId || !hashes.includes(session.sha256);
      const idle = residentsOf(tenantId).filter(({ sha256, busy }) => !busy && hashes.includes(sha256));
      for (const { thread, key } of idle) thread.evict([key]);
      return idle.length;
    },

    stats: (tenantId) => ({
      budgetBytes: budget,
      committedBytes: scheduler.committedBytes,
      queueLength: scheduler.waitingFor(tenantId),
      loaded: residentsOf(tenantId).map(({ sha256, bytes, busy }) => ({ sha256, bytes, busy })),
    }),

    async close() {
      const reason = new CodedError('shutting_down', 'The server is shutting down. Try again shortly.');
      shutdown.abort(reason);
      scheduler.rejectWaiting(reason);
      await Promise.all(threads.map((thread) => thread.stop(reason)));
    },
  };
}
