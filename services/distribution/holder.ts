import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { MAX_NEWS_BYTES } from '../platform/topics.js';
import type { RunContext } from '../runs/index.js';
import { CALL_EVERY_MS, type Ask, type Chore, type Link, type Report } from './protocol.js';

/** By then a helper may be dead, so any free lane takes its chore back. */
const LATE_AFTER_MS = 5000;

/**
 * Runs `work`, exactly once, when a lane is free for it or a helper has stored the chore's result.
 * `helpedMs` is the time that the helper spent.
 */
export type InTurn = <T>(chore: Chore, work: (helpedMs: number) => Promise<T>) => Promise<T>;

interface Turn {
  chore: Chore;
  canLend: boolean;
  /** Never rejects. */
  start(helpedMs: number): Promise<void>;
  reject(reason: unknown): void;
}

/** Gives a run's chores to this process's lanes and to whoever asks for one, until the run's attempt ends. */
export function holdChores(link: Link, { run, actor, signal }: RunContext, lanes: number): InTurn {
  const topic = randomUUID();
  const waiting: Turn[] = [];
  /** By ticket, the oldest first. */
  const lent = new Map<string, { turn: Turn; since: number }>();
  const collecting = new Map<string, Promise<void>>();
  let busyLanes = 0;
  let hasCalled = false;

  /** A chore on the trace that was just used goes first, since that trace is loaded. */
  function take(lastTraceId: string | undefined, isToLend: boolean): Turn | undefined {
    const fits = ({ canLend }: Turn): boolean => canLend || !isToLend;
    const near = waiting.findIndex((turn) => fits(turn) && turn.chore.traceId === lastTraceId);
    const index = near >= 0 ? near : waiting.findIndex(fits);
    return index >= 0 ? waiting.splice(index, 1)[0] : undefined;
  }

  /** The run never sits idle for a helper. */
  function takeBack(): Turn | undefined {
    const [ticket = '', loan] = lent.entries().next().value ?? [];
    if (!loan || (busyLanes > 0 && performance.now() - loan.since < LATE_AFTER_MS)) return undefined;
    lent.delete(ticket);
    return loan.turn;
  }

  /** The pause lets the caller queue what follows on the same trace. */
  const finish = (turn: Turn, helpedMs: number): Promise<void> =>
    turn.start(helpedMs).then(() => setImmediate());

  function dispatch(lastTraceId?: string): void {
    while (busyLanes < lanes) {
      const turn = take(lastTraceId, false) ?? takeBack();
      if (!turn) return;
      busyLanes++;
      void finish(turn, 0).then(() => {
        busyLanes--;
        dispatch(turn.chore.traceId);
      });
    }
    if (hasCalled || !waiting.some(({ canLend }) => canLend)) return;
    hasCalled = true;
    const { tenantId, workspaceId, userId } = actor;
    const { processId, callTopic } = link;
    void link.send(callTopic, { processId, topic, tenantId, workspaceId, userId, runId: run.id, lanes });
  }

  async function lend({ ticket, lastTraceId }: Ask): Promise<void> {
    await collecting.get(lastTraceId ?? '');
    const turn = take(lastTraceId, true);
    if (turn) lent.set(ticket, { turn, since: performance.now() });
    else hasCalled = false;
    await link.send(ticket, turn?.chore ?? null);
  }

  function collect({ ticket, ms }: Report): void {
    const turn = lent.get(ticket)?.turn;
    if (!turn) return;
    lent.delete(ticket);
    const { traceId } = turn.chore;
    if (ms !== undefined) {
      collecting.set(traceId, finish(turn, ms));
    } else {
      // Failures are not cached. It is for this process to meet this one, and record it.
      waiting.unshift({ ...turn, canLend: false });
      dispatch();
    }
  }

  const unlisten = link.listen<Ask | Report>(topic, (message) =>
    message.type === 'ask' ? void lend(message) : collect(message),
  );
  const timer = setInterval(() => {
    hasCalled = false;
    dispatch();
  }, CALL_EVERY_MS);
  const end = (): void => {
    unlisten();
    clearInterval(timer);
    for (const turn of waiting.splice(0)) turn.reject(signal.reason);
    for (const { turn } of lent.values()) turn.reject(signal.reason);
    lent.clear();
  };
  if (signal.aborted) end();
  else signal.addEventListener('abort', end, { once: true });

  return (chore, work) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const canLend = link.isShared && Buffer.byteLength(JSON.stringify(chore)) <= MAX_NEWS_BYTES;
      waiting.push({ chore, canLend, reject, start: (helpedMs) => work(helpedMs).then(resolve, reject) });
      dispatch();
    });
}
