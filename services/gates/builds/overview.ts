// Where a branch stands. It reads only the latest builds, so a long history costs nothing.
import { sql } from 'kysely';
import type { Database, Scope, Tx } from '../../platform/db/database.js';
import { LARGE_BYTES, mapInSlices, type Turns } from '../../platform/turns.js';
import {
  isNamedBy,
  POINTS_OF_A_STANDING,
  standingsOf,
  subjectsOf,
  type Standing,
} from '../core/standings.js';
import { inHistory } from './history.js';
import { withContents, type Heading } from './queries.js';

export const SAMPLE_BRANCH = 'synthetic-sample';

const MAX = { buildsThatTellBranches: 200, buildsSeen: 500, buildsRead: 300, bytesRead: 16 * LARGE_BYTES };

export interface OverviewRequest {
  /** By default, the first of `branches`. */
  branch?: string;
  /** A part of a benchmark's or a device's name. */
  search?: string;
  offset: number;
  limit: number;
}

export interface Overview {
  branch: string;
  /** Those that the latest builds were gated against, or else are on. The busiest comes first. */
  branches: string[];
  /** Of one page of benchmarks. */
  standings: Standing[];
  /** How far back each build lies among the branch's. The latest is the first. */
  depths: Map<string, number>;
  /** The benchmarks that match, counted once for each device. */
  total: number;
  /** Some jobs' builds were too large to be read with the others. */
  isPartial: boolean;
  /** The search for alerts has yet to see some of these builds. */
  awaitsAlerts: boolean;
}

async function busiestBranches(tx: Tx): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    SELECT name FROM (
      SELECT coalesce(gated_against, branch) AS name FROM builds
      ORDER BY created_at DESC, id DESC LIMIT ${MAX.buildsThatTellBranches}) AS latest
    GROUP BY name ORDER BY name = ${SAMPLE_BRANCH}, count(*) DESC, name`.execute(tx);
  return rows.map(({ name }) => name);
}

/** The latest builds of each job, so that a nightly one is not crowded out. `age` counts back within a job. */
async function latestOfEachSuite(tx: Tx, branch: string) {
  const latest = inHistory(tx, { branch }).select('awaits_alerts').limit(MAX.buildsSeen);
  const order = sql`ORDER BY position DESC, created_at DESC, id DESC`;
  const { rows } = await sql<Heading & { awaits_alerts: boolean; age: number; depth: number }>`
    SELECT * FROM (
      SELECT *, row_number() OVER (PARTITION BY suite ${order})::int AS age, row_number() OVER (${order})::int AS depth
      FROM ${latest.as('latest')}) AS aged
    WHERE age <= ${POINTS_OF_A_STANDING} ORDER BY depth`.execute(tx);
  return rows;
}

/** Undefined if the workspace has no builds. */
export async function readOverview(
  { db, turns }: { db: Database; turns: Turns },
  scope: Scope,
  { branch: wanted, search, offset, limit }: OverviewRequest,
  signal: AbortSignal,
): Promise<Overview | undefined> {
  const branches = await db.scoped(scope, busiestBranches);
  if (branches[0] === undefined) return undefined;
  const branch = wanted ?? branches[0];
  const rows = await db.scoped(scope, (tx) => latestOfEachSuite(tx, branch));

  let bytes = 0;
  const affordable = new Set<Heading>();
  for (const row of rows.toSorted((a, b) => a.age - b.age).slice(0, MAX.buildsRead)) {
    if (bytes > 0 && bytes + row.size_bytes > MAX.bytesRead) break;
    bytes += row.size_bytes;
    affordable.add(row);
  }

  async function read(): Promise<Overview> {
    const chosen = rows.filter((row) => affordable.has(row));
    const builds = await db.scoped(scope, (tx) => withContents(tx, chosen));
    const subjects = subjectsOf(builds).filter(({ name, device }) => isNamedBy(search, name, device));
    return {
      branch,
      branches,
      standings: (await mapInSlices(subjects.slice(offset, offset + limit), standingsOf)).flat(),
      depths: new Map(rows.map(({ id, depth }) => [id, depth])),
      total: subjects.length,
      isPartial: rows.some((row) => row.age === 1 && !affordable.has(row)),
      awaitsAlerts: rows.some((row) => row.awaits_alerts),
    };
  }
  return turns.ifLarge(scope.tenantId, bytes, read, signal);
}
