import type { GateRequest } from '../../schemas/generated/gates/gates.js';
import type { Analyser } from '../analysis/analyser.js';
import type { Distribution } from '../distribution/index.js';
import { distinct } from '../platform/collections.js';
import type { Database } from '../platform/db/database.js';
import { outlast } from '../platform/outage.js';
import type { Turns } from '../platform/turns.js';
import { hold, type RunHandler } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import { deviceFrom } from './core/builds/benchmark-data.js';
import { devicesOf, looseBuild, type GateBuild } from './core/builds/matching.js';
import { measureBenchmark } from './core/builds/measure.js';
import { runGate, type GateResult } from './core/gate.js';
import { choose, isLarge, loadSides, usedBy } from './sides.js';

/** How many traces a gate offers at once to all workers together. */
const TRACES_IN_HAND = 256;

export interface JobDependencies {
  db: Database;
  skills: Skills;
  distribution: Distribution;
  longTurns: Turns;
}

export type StoredResult = GateResult & { baselineBuildIds?: string[] };

declare module '../platform/db/stored.js' {
  interface RunKinds {
    gate: {
      input: GateRequest;
      events:
        | ['trace_analysed', { traceId: string; skillId: string }]
        | ['gate_decided', Pick<GateResult, 'verdict' | 'summary'>];
      result: StoredResult;
    };
  }
}

/** Loose traces are measured first, since they tell which device they are from. */
async function measured(
  traceIds: string[] | undefined,
  app: string | undefined,
  analyser: Analyser,
): Promise<GateBuild | undefined> {
  const [loose] = traceIds ? looseBuild(traceIds).benchmarks : [];
  if (!loose) return undefined;
  const { fingerprint, ...benchmark } = await measureBenchmark(
    loose,
    { package: app, keys: [], sections: [], declared: [] },
    analyser,
  );
  return { device: deviceFrom(fingerprint), benchmarks: [benchmark] };
}

/** Every result is cached, so after a crash a gate starts again and pays only for what it had not reached. */
export const gateJob =
  ({ db, skills, distribution, longTurns }: JobDependencies): RunHandler<'gate'> =>
  async (context, request) => {
    const { run, actor, signal } = context;
    const direct = skills.analyser(actor, signal);
    const inTurn = distribution.hold(context, direct.concurrency);
    const analyser: Analyser = {
      ...direct,
      concurrency: TRACES_IN_HAND,
      analyse: (traceId, skillId, params) =>
        inTurn({ traceId, skillId, params }, async () => {
          const analysed = await outlast(() => direct.analyse(traceId, skillId, params), signal);
          await context.emit('trace_analysed', { traceId, skillId });
          return analysed;
        }),
    };

    const candidate = await measured(request.candidate.traceIds, request.package, analyser);
    const baseline = await measured(request.baseline.traceIds, request.package, analyser);
    // A branch may have gained builds since the gate was asked for.
    const chosen = await db.scoped(actor, async (tx) => {
      const found = await choose(tx, request, candidate && devicesOf(candidate));
      await hold(tx, run.id, usedBy(request, found));
      return found;
    });
    const current = chosen.erasByDevice && [...chosen.erasByDevice.values()].flatMap(([era = []]) => era);

    async function judge(): Promise<void> {
      const sides = await loadSides(db, actor, request, chosen);
      if (candidate) sides.candidate = candidate;
      if (baseline) sides.baseline = [[baseline]];
      const result: StoredResult = {
        ...(await runGate(sides, { ...request, branch: request.baseline.branch }, analyser)),
        baselineBuildIds: current && distinct(current.map(({ id }) => id)),
      };
      const row = { run_id: run.id, result: JSON.stringify(result) };
      await context.emitAll([['gate_decided', { verdict: result.verdict, summary: result.summary }]], (tx) =>
        tx
          .insertInto('gate_results')
          .values(row)
          .onConflict((conflict) => conflict.column('run_id').doUpdateSet(row))
          .execute(),
      );
    }
    await (isLarge(chosen) ? longTurns.during(actor.tenantId, judge, signal) : judge());
    return 'completed';
  };
