import type { GateRequest } from '../../schemas/generated/gates.js';
import {
  deviceFrom,
  measureBenchmark,
  runGate,
  type Analyser,
  type GateBuild,
  type GateResult,
} from '../analysis/index.js';
import type { Database } from '../platform/db/index.js';
import { outlast } from '../platform/outage.js';
import type { RunContext, RunHandler } from '../runs/index.js';
import type { Sharing } from '../sharing/index.js';
import type { Skills } from '../skills/index.js';
import { buildOf, sidesOf } from './sides.js';

/** How many traces a gate offers at once to all workers together. */
const TRACES_IN_HAND = 256;

interface Dependencies {
  db: Database;
  skills: Skills;
  sharing: Sharing;
}

export type StoredResult = GateResult & { baselineBuildIds?: string[] };

/** Loose traces are measured first, since they tell which device they are from. */
async function measured(build: GateBuild, app: string | undefined, analyser: Analyser): Promise<GateBuild> {
  const [loose] = build.benchmarks;
  if ('id' in build || !loose) return build;
  const { fingerprint, ...benchmark } = await measureBenchmark(
    loose,
    { package: app, keys: [], sections: [], declared: [] },
    analyser,
  );
  return { device: deviceFrom(fingerprint), benchmarks: [benchmark] };
}

/** Every result is cached, so after a crash a gate starts again and pays only for what it had not reached. */
async function decide({ db, skills, sharing }: Dependencies, context: RunContext): ReturnType<RunHandler> {
  const { run, actor, signal } = context;
  const request = run.input as GateRequest;
  const direct = skills.analyser(actor, signal);
  const inTurn = sharing.hold(context, direct.concurrency);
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

  const candidate = await measured(
    await db.scoped(actor, (tx) => buildOf(tx, request.candidate)),
    request.package,
    analyser,
  );
  const { buildIds, ...sides } = await db.scoped(actor, (tx) => sidesOf(tx, request, candidate));
  const given = sides.baseline[0]?.[0];
  if (given) sides.baseline = [[await measured(given, request.package, analyser)]];
  const result: StoredResult = {
    ...(await runGate(sides, { ...request, branch: request.baseline.branch }, analyser)),
    baselineBuildIds: buildIds,
  };

  const row = { run_id: run.id, result: JSON.stringify(result) };
  await context.emit('gate_decided', { verdict: result.verdict, summary: result.summary }, (tx) =>
    tx
      .insertInto('gate_results')
      .values(row)
      .onConflict((conflict) => conflict.column('run_id').doUpdateSet(row))
      .execute(),
  );
  return 'completed';
}

export const gateJob = (dependencies: Dependencies): RunHandler =>
  Object.assign((context: RunContext) => decide(dependencies, context), { isResumable: true });
