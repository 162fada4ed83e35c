import type { Config } from '../../platform/config.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { BYTES_PER_TRACE_BYTE, deadlinesOf, MIB, WASM_MAX_BYTES } from './limits.js';
import type { WorkerSetup } from './protocol.js';
import type { Scheduler } from './scheduler.js';
import type { TraceFile } from './session.js';
import { EngineThread } from './thread.js';

/** Of the budget: the rest is always there for Skills and queries. */
const SHARE_OF_ALL = 1 / 2;
const SHARE_OF_A_TENANT = 1 / 4;
/** What an instance may grow by in one request, unless doubling is more. */
const MIN_HEADROOM_BYTES = 128 * MIB;

/** A Wasm instance with a thread to itself, which keeps its state from one request to the next. */
export interface DedicatedInstance {
  readonly bytes: number;
  /** False once it is closed, or a request has run out of time or memory or has crashed it. */
  readonly isAlive: boolean;
  /** Takes whole messages of a TraceProcessorRpcStream and returns the replies. One call at a time. */
  send(stream: Uint8Array): Promise<Uint8Array>;
}

interface Share {
  tenantId: string;
  bytes: number;
}

const noRoom = (): CodedError =>
  new CodedError(
    'TRACE_PROCESSOR_RAM_BUDGET_EXCEEDED',
    "There is no memory for this viewer: viewers may hold half of the engine's, and one tenant's a quarter. Close another viewer, or raise SMARTPERFETTO_ENGINE_MEMORY_MB.",
    { retryable: true },
  );

const stopped = (): CodedError =>
  new CodedError('engine_crashed', 'An earlier request stopped the trace engine.');

export function dedicatedInstances(
  setup: WorkerSetup,
  scheduler: Scheduler<EngineThread>,
  limits: Config['engine'],
): {
  /** The instance lives until `signal` aborts. */
  start: (trace: TraceFile, signal: AbortSignal) => Promise<DedicatedInstance>;
  stop(reason: unknown): Promise<unknown>;
} {
  const shares = new Map<EngineThread, Share>();
  const deadlines = deadlinesOf(limits);
  const largest = Math.min(limits.traceMemoryBytes, WASM_MAX_BYTES);

  /** Brings a share as near to `wanted` as there is room for. */
  function resize(share: Share, wanted: number): number {
    const ofTenant = [...shares.values()].filter(({ tenantId }) => tenantId === share.tenantId);
    const room = Math.min(
      scheduler.holdableBytes,
      limits.memoryBytes * SHARE_OF_ALL - scheduler.heldBytes,
      limits.memoryBytes * SHARE_OF_A_TENANT - ofTenant.reduce((sum, { bytes }) => sum + bytes, 0),
    );
    const change = Math.floor(Math.min(Math.min(wanted, largest) - share.bytes, Math.max(0, room)));
    share.bytes += change;
    if (change) scheduler.hold(change);
    return share.bytes;
  }

  function end(thread: EngineThread, reason: unknown): Promise<void> {
    const share = shares.get(thread);
    if (share) resize(share, 0);
    shares.delete(thread);
    return thread.stop(reason);
  }

  async function load(thread: EngineThread, share: Share, trace: TraceFile): Promise<number> {
    const { path, sizeBytes, mapping } = trace;
    let tried = Math.min(MIN_HEADROOM_BYTES, largest) - 1;
    for (const wanted of [MIN_HEADROOM_BYTES + sizeBytes * BYTES_PER_TRACE_BYTE, largest]) {
      if (resize(share, wanted) <= tried) break;
      tried = share.bytes;
      try {
        const call: EngineThread['call'] = (...args) =>
          // A call would start a thread again that has been ended meanwhile.
          shares.has(thread) ? thread.call(...args) : Promise.reject(stopped());
        const reload = (packets?: Uint8Array) =>
          call('dedicate', { path, sizeBytes, memoryLimit: tried, packets }, deadlines.load);
        const bytes = await reload();
        await mapping?.apply({ query: (sql) => call('query', { sql }, deadlines.load), reload });
        return bytes;
      } catch (error) {
        if (!hasCode(error, 'memory_limit_exceeded')) throw error;
        await thread.stop(error);
        if (!shares.has(thread)) throw error;
      }
    }
    if (tried < largest) throw noRoom();
    throw new CodedError(
      'memory_limit_exceeded',
      `A viewer of this trace needs more than ${Math.round(largest / MIB)} MiB. Raise SMARTPERFETTO_TRACE_MEMORY_MB (at most 4096), or download the trace.`,
    );
  }

  async function start(trace: TraceFile, signal: AbortSignal): Promise<DedicatedInstance> {
    signal.throwIfAborted();
    const thread = new EngineThread(setup);
    const share = { tenantId: trace.tenantId, bytes: 0 };
    shares.set(thread, share);
    signal.addEventListener('abort', () => void end(thread, signal.reason), { once: true });
    const fail = (error: unknown): never => {
      void end(thread, error);
      throw error;
    };
    let bytes = await load(thread, share, trace).catch(fail);
    const withHeadroom = (): number => {
      if (shares.has(thread)) return resize(share, bytes + Math.max(bytes, MIN_HEADROOM_BYTES));
      throw signal.reason ?? stopped();
    };
    withHeadroom();

    return {
      get bytes() {
        return bytes;
      },
      get isAlive() {
        return shares.has(thread);
      },
      async send(stream) {
        const memoryLimit = withHeadroom();
        const answer = await thread
          .call('relay', { stream, memoryLimit }, deadlines.query)
          .catch((error: unknown) => {
            const message = `This needs more than the viewer's ${Math.round(memoryLimit / MIB)} MiB. Narrow the query.`;
            return fail(
              hasCode(error, 'memory_limit_exceeded') ? new CodedError(error.code, message) : error,
            );
          });
        bytes = answer.bytes;
        if (answer.reply) return answer.reply;
        throw new CodedError(
          'result_too_large',
          `The result has more than ${limits.maxResultBytes} bytes. Add a LIMIT, or aggregate in SQL.`,
        );
      },
    };
  }

  return { start, stop: (reason) => Promise.all([...shares.keys()].map((thread) => end(thread, reason))) };
}
