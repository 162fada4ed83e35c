import type { GateRequest, Side } from '../../schemas/generated/gates/gates.js';
import { distinct } from '../platform/collections.js';
import type { Database, Scope, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { LARGE_BYTES } from '../platform/turns.js';
import type { Used } from '../runs/index.js';
import { branchEras, findBuild, findHeading, type Heading } from './builds/queries.js';
import { looseBuild, type GateBuild, type GateSides } from './core/builds/matching.js';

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

/** The stored builds that a request stands for. A branch has its own on each of the candidate's devices. */
export interface Chosen {
  builds: Heading[];
  erasByDevice?: Map<string, Heading[][]>;
}

/** `devices` are those of loose traces, once they are known. */
export async function choose(tx: Tx, { baseline, candidate }: GateRequest, devices = ['']): Promise<Chosen> {
  const headingOf = async ({ buildId }: Side) =>
    buildId === undefined ? undefined : findHeading(tx, buildId);
  const own = await headingOf(candidate);
  const named = distinct([own, await headingOf(baseline)]);
  if (baseline.branch === undefined) return { builds: named };
  const erasByDevice = new Map<string, Heading[][]>();
  for (const device of own?.devices ?? devices)
    erasByDevice.set(device, await branchEras(tx, baseline.branch, device, own));
  return { builds: [...named, ...[...erasByDevice.values()].flat(2)], erasByDevice };
}

export const usedBy = ({ baseline, candidate }: GateRequest, { builds }: Chosen): Used => ({
  traceIds: [...(baseline.traceIds ?? []), ...(candidate.traceIds ?? [])],
  buildIds: builds.map(({ id }) => id),
});

export const isLarge = ({ builds }: Chosen): boolean =>
  builds.reduce((bytes, { size_bytes }) => bytes + size_bytes, 0) > 4 * LARGE_BYTES;

/** Loads what was chosen, each build in a transaction of its own. Loose traces are not yet measured. */
export async function loadSides(
  db: Database,
  scope: Scope,
  request: GateRequest,
  chosen: Chosen,
): Promise<GateSides> {
  const builds = new Map<string, GateBuild>();
  for (const id of distinct(chosen.builds.map((build) => build.id)))
    builds.set(id, await db.scoped(scope, (tx) => findBuild(tx, id)));
  const buildOf = ({ buildId = '', traceIds }: Side): GateBuild =>
    builds.get(buildId) ?? looseBuild(traceIds);
  const { baseline, candidate } = request;
  const histories = [...(chosen.erasByDevice ?? [])].map(
    ([device, eras]) => [device, eras.map((era) => era.map(({ id }) => buildOf({ buildId: id })))] as const,
  );
  return {
    baseline: chosen.erasByDevice ? [] : [[buildOf(baseline)]],
    baselineByDevice: chosen.erasByDevice && new Map(histories),
    candidate: buildOf(candidate),
    baselineBenchmark: baseline.benchmark,
    candidateBenchmark: candidate.benchmark,
  };
}
