import { randomUUID } from 'node:crypto';
import { onBehalfOf, type Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import { helpedAnalyses } from '../platform/counters.js';
import type { EventLog } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import { CALL_EVERY_MS, type Call, type Chore, type Link, type SkillChore } from './protocol.js';

const CALL_LASTS_MS = 4 * CALL_EVERY_MS;
const ANSWER_WITHIN_MS = 3000;

/** Resolves with whether the answer is stored. */
export type HelpWithQuery = (
  actor: Actor,
  runId: string,
  ordinal: number,
  signal: AbortSignal,
) => Promise<boolean>;

export interface HelperDependencies {
  analysis: Analysis;
  skills: Skills;
  events: EventLog;
  helpWithQuery: HelpWithQuery;
}

interface OpenCall {
  call: Call;
  heardAt: number;
  busyLanes: number;
}

/** Lends this process's idle threads to other processes' runs. The returned function ends that. */
export function helpOthers(
  link: Link,
  { analysis: { engine }, skills, events, helpWithQuery }: HelperDependencies,
): () => void {
  /** By topic, in the order of their turns. */
  const calls = new Map<string, OpenCall>();
  // One more than there are threads, so that a trace is fetched while the others are analysed.
  const maxLanes = engine.concurrency + 1;
  let lanes = 0;

  /** Tenants take turns, and so do the runs of one tenant. This process's own work comes before both. */
  function next(): OpenCall | undefined {
    for (const [topic, { heardAt, busyLanes }] of calls)
      if (busyLanes === 0 && performance.now() - heardAt > CALL_LASTS_MS) calls.delete(topic);
    if (engine.load().waiting > 0) return undefined;
    const all = [...calls.values()];
    const chosen = all.find(
      ({ call, heardAt, busyLanes }) =>
        busyLanes < call.lanes && performance.now() - heardAt <= CALL_LASTS_MS,
    );
    if (!chosen) return undefined;
    for (const open of [...all.filter(({ call }) => call.tenantId === chosen.call.tenantId), chosen]) {
      calls.delete(open.call.topic);
      calls.set(open.call.topic, open);
    }
    return chosen;
  }

  const ask = ({ topic }: Call, ticket: string, lastTraceId?: string): Promise<Chore | null> =>
    new Promise((resolve) => {
      const settle = (chore: Chore | null): void => {
        unlisten();
        clearTimeout(timer);
        resolve(chore);
      };
      const unlisten = link.listen(ticket, settle);
      const timer = setTimeout(settle, ANSWER_WITHIN_MS, null).unref();
      void link.send(topic, { type: 'ask', ticket, lastTraceId });
    });

  async function analyse(
    actor: Actor,
    { traceId, skillId, params, isPassing }: SkillChore,
    signal: AbortSignal,
  ): Promise<boolean> {
    const plan = await skills.plan(actor, skillId, params);
    return (await skills.analyse(actor, plan, traceId, { signal, isPassing, withoutModel: true })).success;
  }

  /** How long it took, or undefined if it failed. */
  async function perform(call: Call, chore: Chore): Promise<number | undefined> {
    const startedAt = performance.now();
    const actor = onBehalfOf(call, call.userId);
    const stop = new AbortController();
    events.ended(call, call.runId, stop.signal).then(
      () => stop.abort(),
      () => undefined,
    );
    try {
      const work =
        'skillId' in chore
          ? analyse(actor, chore, stop.signal)
          : helpWithQuery(actor, call.runId, chore.ordinal, stop.signal);
      if (!(await work)) return undefined;
      helpedAnalyses.inc();
      return Math.round(performance.now() - startedAt);
    } catch {
      return undefined;
    } finally {
      stop.abort();
    }
  }

  async function runLane(): Promise<void> {
    let lastTraceId: string | undefined;
    lanes++;
    for (let open = next(); open; open = next()) {
      const { call } = open;
      const ticket = randomUUID();
      open.busyLanes++;
      const chore = await ask(call, ticket, lastTraceId);
      if (chore) await link.send(call.topic, { type: 'report', ticket, ms: await perform(call, chore) });
      else open.heardAt = -Infinity;
      lastTraceId = chore?.traceId;
      open.busyLanes--;
    }
    lanes--;
  }

  const unlisten = link.listen<Call>(link.callTopic, (call) => {
    if (call.processId === link.processId) return;
    const open = calls.get(call.topic) ?? { call, heardAt: 0, busyLanes: 0 };
    open.heardAt = performance.now();
    calls.set(call.topic, open);
    for (let free = maxLanes - lanes; free > 0; free--) void runLane();
  });

  return () => {
    unlisten();
    calls.clear();
  };
}
