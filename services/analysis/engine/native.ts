import type { Config } from '../../platform/config.js';
import { CodedError } from '../../platform/errors.js';
import * as calls from './calls.js';
import type { EngineStats } from './engine.js';
import { deadlinesOf, resultLimitsOf, stoppable } from './limits.js';
import { Scheduler } from './scheduler.js';
import type { Session, TraceFile } from './session.js';
import { Shell } from './shell.js';
import type { Resident } from './thread.js';
import { readTrace, type FileEnding } from './trace-file.js';

const IDLE_MS = 5 * 60_000;
const START_MS = 30_000;
const MAX_REMEMBERED_TRACES = 10_000;

export interface Native {
  version: string;
  /** Whether this trace is known not to fit in Wasm. */
  isNeededFor(trace: TraceFile): boolean;
  withTrace<T>(
    trace: TraceFile,
    options: { isPassing?: boolean; signals: AbortSignal[] },
    work: (session: Session) => Promise<T>,
  ): Promise<T>;
  unload(tenantId: string, hashes: string[]): number;
  loaded(tenantId: string): EngineStats['native'];
  close(reason: Error): Promise<void>;
}

interface Held {
  trace: TraceFile;
  shell: Shell;
  ending?: FileEnding;
  isKept: boolean;
  busy: boolean;
  idleTimer?: NodeJS.Timeout;
}

/** A place for one shell. Its `residents` tell the scheduler which trace that holds. */
interface Slot {
  residents: Map<string, Resident>;
  evict(): void;
  held?: Held;
}

const keyOf = ({ tenantId, sha256, mapping }: TraceFile): string =>
  JSON.stringify([tenantId, sha256, mapping?.sha256]);

async function versionAt(path: string): Promise<string> {
  const shell = new Shell(path);
  const timer = setTimeout(() => shell.stop(), START_MS);
  const version = await shell.run(calls.version()).catch(() => '');
  clearTimeout(timer);
  shell.stop();
  await shell.ended;
  if (version) return calls.versionIn(version);
  throw new CodedError(
    'invalid_configuration',
    `TRACE_PROCESSOR_PATH must name an executable trace_processor_shell, but "${path} --stdiod" did not answer.`,
  );
}

/** The native shell. On a server it gets only traces that do not fit in Wasm, and so one at a time. */
export async function startNative(
  path: string,
  limits: Config['engine'],
  sqlPackage: calls.SqlPackage,
): Promise<Native> {
  const version = await versionAt(path);
  const deadlines = deadlinesOf(limits);
  // The scheduler keeps its last place for another tenant.
  const length = limits.prefersNative ? limits.threads + 1 : 1;
  const slots = Array.from({ length }, (): Slot => ({ residents: new Map(), evict: () => undefined }));
  const turns = new Scheduler(slots, Infinity);
  const tooLargeForWasm = new Set<string>();

  async function load({ shell, trace }: Held): Promise<FileEnding> {
    async function reload(packets?: Uint8Array): Promise<FileEnding> {
      await shell.run(calls.reset({ ingestRawFtrace: false }));
      await shell.run(calls.register(sqlPackage));
      if (packets) await shell.run(calls.append(packets));
      const ending = await readTrace(trace.path, (chunk) => shell.run(calls.append(chunk)));
      await shell.run(calls.finalize());
      return ending;
    }
    const ending = await reload();
    await trace.mapping?.apply({
      query: (sql) => shell.run(calls.query(sql, resultLimitsOf(limits))),
      reload,
    });
    return ending;
  }

  /** A process never sees a second trace, so nothing passes from one tenant to the next. */
  async function processFor(
    slot: Slot,
    trace: TraceFile,
    isPassing: boolean,
    signals: AbortSignal[],
  ): Promise<Held> {
    const { held } = slot;
    clearTimeout(held?.idleTimer);
    if (held?.shell.isAlive && keyOf(held.trace) === keyOf(trace)) return held;
    held?.shell.stop();
    await held?.shell.ended;
    for (const signal of signals) signal.throwIfAborted();
    slot.residents = new Map([[keyOf(trace), { ...trace, bytes: 0, loadMs: 0, lastUsed: 0 }]]);
    return (slot.held = { trace, shell: new Shell(path), isKept: !isPassing, busy: true });
  }

  const heldFor = (tenantId: string): Held[] =>
    slots.flatMap(({ held }) => (held?.shell.isAlive && held.trace.tenantId === tenantId ? held : []));

  return {
    version,
    isNeededFor: (trace) => tooLargeForWasm.has(keyOf(trace)),

    async withTrace(trace, { isPassing = false, signals }, work) {
      if (tooLargeForWasm.size >= MAX_REMEMBERED_TRACES) tooLargeForWasm.clear();
      tooLargeForWasm.add(keyOf(trace));
      const turn = await turns.acquire(
        { tenantId: trace.tenantId, key: keyOf(trace), bytes: 0 },
        signals.at(-1),
      );
      let own: Held | undefined;
      try {
        const current = (own = await processFor(turn, trace, isPassing, signals));
        const { shell } = current;
        const stop = (reason: Error): void => shell.stop(reason);
        current.busy = true;
        current.ending ??= await stoppable(() => load(current), deadlines.load, signals, stop);
        return await work({
          version,
          ending: current.ending,
          query: (sql) =>
            stoppable(
              () => shell.run(calls.query(sql, resultLimitsOf(limits))),
              deadlines.query,
              signals,
              stop,
            ),
        });
      } finally {
        if (own) {
          const { shell } = own;
          own.busy = false;
          if (own.isKept && own.ending) own.idleTimer = setTimeout(() => shell.stop(), IDLE_MS).unref();
          else shell.stop();
        }
        turns.release(turn);
      }
    },

    unload(tenantId, hashes) {
      const unwanted = heldFor(tenantId).filter(({ trace }) => hashes.includes(trace.sha256));
      for (const held of unwanted) held.isKept = false;
      const idle = unwanted.filter(({ busy }) => !busy);
      for (const { shell } of idle) shell.stop();
      return idle.length;
    },

    loaded: (tenantId) => heldFor(tenantId).map(({ trace, busy }) => ({ sha256: trace.sha256, busy })),

    async close(reason) {
      turns.rejectWaiting(reason);
      for (const { held } of slots) held?.shell.stop(reason);
      for (const { held } of slots) await held?.shell.ended;
    },
  };
}
