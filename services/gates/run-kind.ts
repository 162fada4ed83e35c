import type { GateRequest } from '../../schemas/generated/gates/gates.js';
import type { Actor } from '../access/index.js';
import { progressDraft, reportDraft } from '../analysis/records/drafts.js';
import type { Tx } from '../platform/db/database.js';
import { hasCode } from '../platform/errors.js';
import { hasEnded, type RecordsOf, type Run, type RunKind } from '../runs/index.js';
import { findBuild } from './builds/queries.js';
import { looseBuild } from './core/builds/matching.js';
import { gateDrafts, type GateSide } from './core/records.js';
import { findResult, type Gates } from './gates.js';
import { gateJob, type JobDependencies } from './job.js';

type Dependencies = JobDependencies & { gates: Gates };

/** A build that has been deleted since has no evidence left to give. */
async function sidesOf(tx: Tx, request: GateRequest, baselineBuildIds?: string[]): Promise<GateSide[]> {
  const sides: GateSide[] = [];
  for (const side of ['baseline', 'candidate'] as const) {
    const { buildId, traceIds } = request[side];
    if (traceIds) {
      sides.push({ side, build: {}, ...looseBuild(traceIds) });
      continue;
    }
    for (const id of buildId === undefined ? (baselineBuildIds ?? []) : [buildId]) {
      try {
        const { commit, branch, device, benchmarks } = await findBuild(tx, id);
        sides.push({ side, build: { id, commit, branch }, device, benchmarks });
      } catch (error) {
        if (!hasCode(error, 'build_not_found')) throw error;
      }
    }
  }
  return sides;
}

const recordsOf = (
  { db, gates, skills }: Dependencies,
  actor: Actor,
  run: Run<'gate'>,
  signal: AbortSignal,
): RecordsOf<'gate'> =>
  async function* ({ id, type, data }) {
    if (type !== 'gate_decided') yield progressDraft(type, data);
    if (id !== run.last_event_id || !hasEnded(run)) return;
    const result = await db.scoped(actor, (tx) => findResult(tx, run));
    if (result) {
      const sides = await db.scoped(actor, (tx) => sidesOf(tx, run.input, result.baselineBuildIds));
      yield* gateDrafts(result, run.input, sides, skills.analyser(actor, signal));
    }
    yield reportDraft(await gates.report(actor, run.id, 'html'));
  };

export const gateKind = (dependencies: Dependencies): RunKind<'gate'> => ({
  job: gateJob(dependencies),
  isResumable: true,
  replay: { readers: 'workspace', open: (...reading) => recordsOf(dependencies, ...reading) },
});
