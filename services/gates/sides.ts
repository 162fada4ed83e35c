// Finds and loads what a gate's request stands for.
import { sql } from 'kysely';
import type { Build } from '../../schemas/generated/gates/builds.js';
import type { GateRequest, Side } from '../../schemas/generated/gates/gates.js';
import { distinct } from '../platform/collections.js';
import type { Database, Scope, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Weigh } from '../platform/turns.js';
import type { Used } from '../runs/index.js';
import { alertsInForce } from './alerts/queries.js';
import { branchReader, inHistory, type Part } from './builds/history.js';
import { endOfPast } from './builds/order.js';
import { findBuild, findHeading, headings } from './builds/queries.js';
import { devicesOf, isLoose, looseBuild, type GateBuild } from './core/builds/matching.js';
import type { GateSides } from './core/gate.js';
import { knownLosses } from './core/history/alerts.js';
import type { BranchPast } from './core/history/matches.js';
import { readAll, recall, WINDOW } from './core/history/recall.js';

const MAX = { jobsOfACommit: 200, buildsBeforeLosses: 50 };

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
  if (candidate.at !== undefined || (baseline.at !== undefined && !baseline.branch))
    throw new CodedError('invalid_request', '"at" goes with a baseline that is a branch.');
  if (paired && baseline.branch)
    throw new CodedError(
      'invalid_request',
      'Runs cannot be paired with a branch. Name one build as the baseline.',
    );
}

/** What a gate holds while it waits. Of a branch that is the latest builds, until the gate has read what it needs. */
export async function usedBy(tx: Tx, { baseline, candidate }: GateRequest): Promise<Used> {
  const headingOf = async ({ buildId }: Side) =>
    buildId === undefined ? undefined : findHeading(tx, buildId);
  const [own, named] = [await headingOf(candidate), await headingOf(baseline)];
  const latest =
    baseline.branch === undefined
      ? []
      : await inHistory(tx, { branch: baseline.branch, devices: own?.devices })
          .limit(WINDOW.commitsOfAGate)
          .execute();
  return {
    traceIds: [...(baseline.traceIds ?? []), ...(candidate.traceIds ?? [])],
    buildIds: [own, named, ...latest].map((heading) => heading?.id),
  };
}

interface Reading {
  db: Database;
  scope: Scope;
  weigh: Weigh;
}

/** One build of each other suite that the candidate's commit has run so far. */
async function otherJobsOf(tx: Tx, { id, branch, commit }: Partial<Build>): Promise<string[]> {
  if (id === undefined) return [];
  const suite = sql`coalesce(suite, id)`;
  const jobs = await headings(tx)
    .distinctOn(suite)
    .where((row) => row.and({ branch, commit }))
    .where('id', '<>', id)
    .limit(MAX.jobsOfACommit)
    .execute();
  return jobs.map((job) => job.id);
}

async function readPast(
  { db, scope, weigh }: Reading,
  { baseline: { branch = '', at, benchmark }, candidate: side }: GateRequest,
  candidate: GateBuild & Partial<Build>,
): Promise<BranchPast> {
  const { upToPosition, alerts, jobIds } = await db.scoped(scope, async (tx) => ({
    upToPosition: await endOfPast(tx, branch, candidate, at),
    alerts: await alertsInForce(tx, branch),
    jobIds: await otherJobsOf(tx, candidate),
  }));
  const devices = devicesOf(candidate);
  const reader = (part: Partial<Part>) => branchReader(db, scope, { branch, devices, ...part }, weigh);
  const isAnyWanted =
    isLoose(candidate.benchmarks) || (benchmark !== undefined && benchmark !== side.benchmark);
  const names = new Set(candidate.benchmarks.map(({ name }) => name));
  const goodIds = alerts
    .flatMap(({ state, losses }) => (state === 'open' ? losses : []))
    .flatMap((loss) => (names.has(loss.benchmark) && !loss.fixedCommit ? loss.goodBuildIds : []));
  const withIds = async (ids: string[], part: Partial<Part>) =>
    ids.length > 0 ? readAll(reader({ ...part, ids })) : [];

  return {
    branch,
    wanted: at === undefined ? undefined : { at, isUnplaced: upToPosition === undefined || undefined },
    commit: candidate.commit,
    isOwnBranch: candidate.branch === branch,
    builds: await recall(reader({ upToPosition }), candidate, {
      commits: WINDOW.commitsOfAGate + 1,
      isAnyWanted,
    }),
    beforeLosses: await withIds(distinct(goodIds).slice(-MAX.buildsBeforeLosses), { upToPosition }),
    losses: knownLosses(alerts),
    otherJobs: (await withIds(jobIds, { branch: candidate.branch })).map(({ build }) => build),
  };
}

/** `measured` are the sides that are loose traces, if they have been measured. */
export async function loadSides(
  reading: Reading,
  request: GateRequest,
  measured: { baseline?: GateBuild; candidate?: GateBuild } = {},
): Promise<GateSides> {
  const { db, scope, weigh } = reading;
  async function buildOf({ buildId, traceIds }: Side): Promise<GateBuild> {
    if (buildId === undefined) return looseBuild(traceIds);
    await weigh((await db.scoped(scope, (tx) => findHeading(tx, buildId))).size_bytes);
    return db.scoped(scope, (tx) => findBuild(tx, buildId));
  }
  const candidate = measured.candidate ?? (await buildOf(request.candidate));
  return {
    candidate,
    baseline:
      request.baseline.branch === undefined
        ? (measured.baseline ?? (await buildOf(request.baseline)))
        : await readPast(reading, request, candidate),
    baselineBenchmark: request.baseline.benchmark,
    candidateBenchmark: request.candidate.benchmark,
  };
}
