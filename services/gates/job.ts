import type { Build } from '../../schemas/generated/gates/builds.js';
import type { GateRequest } from '../../schemas/generated/gates/gates.js';
import type { Analyser } from '../analysis/analyser.js';
import type { Distribution } from '../distribution/index.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { outlast } from '../platform/outage.js';
import { pagePath } from '../platform/page-paths.js';
import type { Turns } from '../platform/turns.js';
import { hold, type Run, type RunHandler } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import type { Webhooks } from '../webhooks/index.js';
import { deviceFrom } from './core/builds/benchmark-data.js';
import { looseBuild, type GateBuild } from './core/builds/matching.js';
import { measureBenchmark } from './core/builds/measure.js';
import { isBranch, runGate, type GateResult } from './core/gate.js';
import { describeBase, shortCommit, VERDICT_WORDS } from './core/wording.js';
import { loadSides } from './sides.js';

/** How many traces a gate offers at once to all workers together. */
const TRACES_IN_HAND = 256;

export interface JobDependencies {
  config: Config;
  webhooks: Webhooks;
  db: Database;
  skills: Skills;
  distribution: Distribution;
  longTurns: Turns;
}

export const pageOf = ({ id, workspace_id }: Pick<Run, 'id' | 'workspace_id'>): string =>
  pagePath(workspace_id, ['gates', id]);

function decided(
  id: string,
  url: string,
  { verdict, summary, base }: GateResult,
  { commit, branch }: Partial<Build>,
) {
  const subject = commit === undefined ? '' : ` for ${shortCommit(commit)} on ${branch}`;
  return {
    type: 'gate.decided' as const,
    data: { gate: { id, verdict, summary, url, commit, branch } },
    message: {
      title: `${VERDICT_WORDS[verdict]}${subject}`,
      lines: [summary, ...(base?.commit ? [describeBase(base)] : [])],
      url,
    },
  };
}

declare module '../platform/db/stored.js' {
  interface RunKinds {
    gate: {
      input: GateRequest;
      events:
        | ['trace_analysed', { traceId: string; skillId: string }]
        | ['gate_decided', Pick<GateResult, 'verdict' | 'summary'>];
      result: GateResult;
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
  ({ config, db, skills, distribution, longTurns, webhooks }: JobDependencies): RunHandler<'gate'> =>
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

    await longTurns.onceLarge(actor.tenantId, signal, async (weigh) => {
      const sides = await loadSides({ db, scope: actor, weigh }, request, { baseline, candidate });
      if (isBranch(sides.baseline)) {
        const read = [...sides.baseline.builds, ...sides.baseline.beforeLosses].filter(
          ({ isStandIn }) => !isStandIn,
        );
        await db.scoped(actor, (tx) => hold(tx, run.id, { buildIds: read.map(({ id }) => id) }));
      }
      const result = await runGate(sides, request, analyser);
      const row = { run_id: run.id, result: JSON.stringify(result) };
      const event = decided(run.id, config.http.publicUrl + pageOf(run), result, sides.candidate);
      await context.finish('completed', async (tx) => {
        await tx
          .insertInto('gate_results')
          .values(row)
          .onConflict((conflict) => conflict.column('run_id').doUpdateSet(row))
          .execute();
        await webhooks.publish(tx, actor, event);
        return [['gate_decided', { verdict: result.verdict, summary: result.summary }]];
      });
    });
    return 'completed';
  };
