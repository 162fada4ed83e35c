import type { Config } from '../../platform/config.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { versionIn, type SqlPackage } from './calls.js';
import { dedicatedInstances } from './dedicated.js';
import type { Engine, EngineStats } from './engine.js';
import { compiledEngine } from './head-start.js';
import { BYTES_PER_TRACE_BYTE, deadlinesOf, MIB, resultLimitsOf, WASM_MAX_BYTES } from './limits.js';
import type { OpenRequest } from './protocol.js';
import { Scheduler } from './scheduler.js';
import type { Session, SessionOptions, TraceFile } from './session.js';
import { EngineThread } from './thread.js';

/** A thread with less than this to itself could load only the smallest traces. */
const MIN_BYTES_PER_THREAD = 256 * MIB;

const copiesFor = ({ isolated, once }: SessionOptions): number => (isolated && !once ? 2 : 1);

type Pool = Omit<Engine, 'stats'> & { stats(tenantId: string): Omit<EngineStats, 'native'> };

/** The Wasm engine on worker threads, within one memory budget. */
export async function startPool(
  limits: Config['engine'],
  sqlPackage: SqlPackage,
  shutdown: AbortSignal,
): Promise<Pool> {
  const { module, binaryHash } = await compiledEngine();
  const resultLimits = resultLimitsOf(limits);
  const budget = limits.memoryBytes;
  const concurrency = Math.max(1, Math.min(limits.threads, Math.floor(budget / MIN_BYTES_PER_THREAD)));
  const first = new EngineThread({ module, binaryHash, sqlPackage, resultLimits });
  const threads = [first, ...Array.from({ length: concurrency }, () => new EngineThread(first.setup))];
  const scheduler = new Scheduler(threads, budget);
  const sessions = new Set<{ tenantId: string; sha256: string; isKept: boolean }>();
  // Half of the budget is left for idle instances and large traces.
  const usualClaim = Math.max(budget / threads.length / 2, MIN_BYTES_PER_THREAD / 2);

  const deadlines = deadlinesOf(limits);
  const dedicated = dedicatedInstances(first.setup, scheduler, limits);
  const version = versionIn(await first.call('version', undefined));

  async function attempt<T>(
    trace: TraceFile,
    options: SessionOptions,
    work: (session: Session) => Promise<T>,
    memoryLimit: number,
  ): Promise<T> {
    shutdown.throwIfAborted();
    const { once, isPassing = false, signal } = options;
    const isolated = Boolean(once ?? options.isolated);
    const { tenantId, sha256, path, sizeBytes, mapping } = trace;
    const key = JSON.stringify([tenantId, sha256, mapping?.sha256, isolated, once]);
    const thread = await scheduler.acquire(
      { tenantId, key, bytes: memoryLimit * copiesFor(options) },
      signal,
    );
    const session = { tenantId, sha256, isKept: !isPassing || thread.residents.has(key) };
    sessions.add(session);
    const cancel = (): void => void thread.stop(signal?.reason);
    signal?.addEventListener('abort', cancel);
    const startedAt = performance.now();
    let loadMs = thread.residents.get(key)?.loadMs;
    const call: EngineThread['call'] = (...args) => {
      shutdown.throwIfAborted();
      signal?.throwIfAborted();
      return thread.call(...args);
    };
    const open = (fresh?: OpenRequest['fresh']) =>
      call('open', { key, path, sizeBytes, isolated, once, memoryLimit, fresh }, deadlines.load);
    let hasItsNames = !mapping || thread.residents.has(key);
    try {
      if (!hasItsNames) {
        await open({});
        await mapping?.apply({
          query: (sql) => call('query', { sql }, deadlines.load),
          reload: (packets) => open({ packets }),
        });
        hasItsNames = true;
      }
      const ending = await open();
      loadMs ??= performance.now() - startedAt;
      return await work({
        version,
        ending,
        query: (sql, wanted) => call('query', { sql, ...wanted }, deadlines.query),
      });
    } finally {
      signal?.removeEventListener('abort', cancel);
      const bytes = thread.started ? await thread.call('close', undefined).catch(() => 0) : 0;
      thread.residents.delete(key);
      if (bytes)
        thread.residents.set(key, { tenantId, sha256, bytes, loadMs: loadMs ?? 0, lastUsed: Date.now() });
      if (!session.isKept || !hasItsNames) thread.evict([key]);
      sessions.delete(session);
      scheduler.release(thread);
    }
  }

  const tooLarge = (limit: number) =>
    new CodedError(
      'memory_limit_exceeded',
      `This needs more than the ${Math.round(limit / MIB)} MiB that the engine may use for one trace. Record a ` +
        'shorter trace or narrow the query, or raise SMARTPERFETTO_TRACE_MEMORY_MB (at most 4096) and ' +
        'SMARTPERFETTO_ENGINE_MEMORY_MB. For a trace that needs more, set TRACE_PROCESSOR_PATH to a native ' +
        `trace_processor_shell.${scheduler.heldBytes ? ' Open viewers hold part of the latter.' : ''}`,
    );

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
    version,
    binaryHash,
    concurrency,
    dedicate: dedicated.start,

    async withTrace(trace, options, work) {
      const copies = copiesFor(options);
      // A claim on memory that viewers hold would wait, and hold up all other work, until they close.
      const most = (): number =>
        Math.floor(
          Math.min(limits.traceMemoryBytes, WASM_MAX_BYTES, (budget - scheduler.heldBytes) / copies),
        );
      // A loaded trace takes more memory than its file, so minutes of loading would end the same way.
      if (trace.sizeBytes > most()) throw tooLarge(most());
      const held = residentsOf(trace.tenantId).filter(({ sha256 }) => sha256 === trace.sha256);
      const guess = Math.max(
        usualClaim / copies,
        trace.sizeBytes * BYTES_PER_TRACE_BYTE,
        ...held.map((r) => r.bytes),
      );
      const claims = guess < most() ? [Math.floor(guess), Infinity] : [Infinity];
      for (const wanted of claims) {
        try {
          return await attempt(trace, options, work, Math.min(wanted, most()));
        } catch (error) {
          if (!hasCode(error, 'memory_limit_exceeded')) throw error;
        }
      }
      throw tooLarge(most());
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

    load: () => ({
      busy: sessions.size,
      waiting: scheduler.waiting,
      loaded: threads.reduce((sum, { residents }) => sum + residents.size, 0),
      committedBytes: scheduler.committedBytes,
      budgetBytes: budget,
    }),

    async close() {
      scheduler.rejectWaiting(shutdown.reason as Error);
      await Promise.all([
        dedicated.stop(shutdown.reason),
        ...threads.map((thread) => thread.stop(shutdown.reason)),
      ]);
    },
  };
}
