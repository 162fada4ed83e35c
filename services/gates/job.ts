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
import type { RunHandler } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import { baselineOf, buildOf } from './sides.js';

export type StoredResult = GateResult & { baselineBuildIds?: string[] };

/** Loose traces are measured first, since they tell which device they are from. */
async function measured(build: GateBuild, app: string | undefined, analyser: Analyser): Promise<GateBuild> {
  const [loose] = build.benchmarks;
  if ('id' in build || !loose) return build;
  const { fingerprint, ...benchmark } = await measureBenchmark(
    loose,
    { package: app, keys: [], sections: [] },
    analyser,
  );
  return { device: deviceFrom(fingerprint), benchmarks: [benchmark] };
}

/** Every result is cached, so after a crash a gate starts again and pays only for what it had not reached. */
export const gateJob =
  ({ db, skills }: { db: Database; skills: Skills }): RunHandler =>
  async (context) => {
    const { run, actor, signal } = context;
    const request = run.input as GateRequest;
    const direct = skills.analyser(actor, signal);
    const analyser: Analyser = {
      concurrency: direct.concurrency,
      async analyse(traceId, skillId, params) {
        const analysed = await direct.analyse(traceId, skillId, params);
        await context.emit('trace_analysed', { traceId, skillId });
        return analysed;
      },
    };

    const candidate = await measured(
      await db.scoped(actor, (tx) => buildOf(tx, request.candidate)),
      request.package,
      analyser,
    );
    const { eras, buildIds } = await db.scoped(actor, (tx) =>
      baselineOf(tx, request, candidate.device?.name),
    );
    const baseline =
      request.baseline.traceIds && eras[0]?.[0]
        ? [[await measured(eras[0][0], request.package, analyser)]]
        : eras;
    const sides = {
      baseline,
      candidate,
      baselineBenchmark: request.baseline.benchmark,
      candidateBenchmark: request.candidate.benchmark,
    };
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
  };
