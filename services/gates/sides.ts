import type { GateRequest, Side } from '../../schemas/generated/gates.js';
import { LOOSE_TRACES, type GateBuild, type GateSides } from '../analysis/index.js';
import { branchEras, findBuild } from '../builds/index.js';
import { distinct } from '../platform/collections.js';
import type { Tx } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';

export function checkSides({ baseline, candidate, paired }: GateRequest): void {
  const kinds = ({ buildId, traceIds, branch }: Side): number =>
    [buildId, traceIds, branch].filter((given) => given !== undefined).length;
  if (kinds(baseline) !== 1)
    throw new CodedError(
      'invalid_request',
      'The baseline needs exactly one of buildId, traceIds and branch.',
    );
  if (kinds(candidate) !== 1 || candidate.branch)
    throw new CodedError('invalid_request', 'The candidate needs exactly one of buildId and traceIds.');
  if (paired && baseline.branch)
    throw new CodedError(
      'invalid_request',
      'Runs cannot be paired with a branch. Name one build as the baseline.',
    );
}

/** A side that is one build or loose traces, the latter not yet measured. */
export async function buildOf(tx: Tx, { buildId, traceIds }: Side): Promise<GateBuild> {
  if (buildId !== undefined) return findBuild(tx, buildId);
  const iterations = distinct(traceIds ?? []).map((traceId, index) => ({ index, traceId, metrics: {} }));
  return { benchmarks: [{ name: LOOSE_TRACES, iterations, reportedMetrics: [], warnings: [] }] };
}

/** The builds that the baseline stands for. A branch stands for its builds on the candidate's device. */
export async function baselineOf(
  tx: Tx,
  { baseline, candidate }: GateRequest,
  device = '',
): Promise<{ eras: GateSides['baseline']; buildIds?: string[] }> {
  if (baseline.branch === undefined) return { eras: [[await buildOf(tx, baseline)]] };
  const own = candidate.buildId === undefined ? undefined : await findBuild(tx, candidate.buildId);
  const ids = await branchEras(tx, baseline.branch, device, own);
  const eras: GateSides['baseline'] = [];
  for (const era of ids) {
    eras.push([]);
    for (const id of era) eras.at(-1)?.push(await findBuild(tx, id));
  }
  return { eras, buildIds: ids[0] ?? [] };
}
