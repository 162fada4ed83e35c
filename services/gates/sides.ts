import type { GateRequest, Side } from '../../schemas/generated/gates.js';
import { devicesOf, LOOSE_TRACES, type GateBuild, type GateSides } from '../analysis/index.js';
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

/** The two sides of a request. A branch stands for its builds on each of the candidate's devices, which `buildIds` name. */
export async function sidesOf(
  tx: Tx,
  request: GateRequest,
  candidate: GateBuild,
): Promise<GateSides & { buildIds?: string[] }> {
  const { branch, benchmark } = request.baseline;
  const named = { candidate, baselineBenchmark: benchmark, candidateBenchmark: request.candidate.benchmark };
  if (branch === undefined) return { ...named, baseline: [[await buildOf(tx, request.baseline)]] };

  const { buildId } = request.candidate;
  const own = buildId === undefined ? undefined : await findBuild(tx, buildId);
  const baselineByDevice = new Map<string, GateBuild[][]>();
  const builds = new Map<string, GateBuild>();
  const buildIds: string[] = [];
  for (const device of devicesOf(candidate)) {
    const eras = await branchEras(tx, branch, device, own);
    for (const id of eras.flat()) builds.set(id, builds.get(id) ?? (await findBuild(tx, id)));
    baselineByDevice.set(
      device,
      eras.map((era) => era.flatMap((id) => builds.get(id) ?? [])),
    );
    buildIds.push(...(eras[0] ?? []));
  }
  return { ...named, baseline: [], baselineByDevice, buildIds: distinct(buildIds) };
}
