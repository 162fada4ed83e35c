// Reads the part of a branch that a trend shows.
import type { Build } from '../../../schemas/generated/gates/builds.js';
import type { Trend } from '../../../schemas/generated/gates/trends.js';
import type { Database, Scope, Tx } from '../../platform/db/database.js';
import { LARGE_BYTES, type Turns } from '../../platform/turns.js';
import { onDevice } from '../core/builds/matching.js';
import { trendOf } from '../core/trend.js';
import { inHistory } from './history.js';
import { positionsOf } from './order.js';
import { ranOn, withContents, type Heading } from './queries.js';

export interface TrendRequest {
  branch: string;
  benchmark: string;
  metric: string;
  device?: string;
  limit: number;
  /** A commit to put in the middle. By default it ends with the latest build. */
  around?: string;
}

export interface TrendPart {
  trend: Trend;
  isLatest: boolean;
  /** The commit with which it begins, if there are builds before that. */
  earlier?: string;
}

const buildsOf = (tx: Tx, { branch, device }: TrendRequest, upToPosition?: number) =>
  inHistory(tx, { branch, upToPosition }).$if(device !== undefined, (query) =>
    query.where(ranOn(device ?? '')),
  );

/** Undefined if it reaches the branch's end, or the branch lacks that commit. */
async function lastPosition(tx: Tx, wanted: TrendRequest): Promise<number | undefined> {
  const { branch, around, limit } = wanted;
  const middle = around === undefined ? undefined : (await positionsOf(tx, branch, [around])).get(around);
  if (middle === undefined) return undefined;
  const later = buildsOf(tx, wanted).where('position', '>=', middle).clearOrderBy().orderBy('position');
  return (
    await later
      .offset(Math.floor(limit / 2))
      .limit(1)
      .executeTakeFirst()
  )?.position;
}

/** A few at a time, without those that have been deleted meanwhile. */
async function* inTurn(db: Database, scope: Scope, rows: Heading[], device?: string): AsyncGenerator<Build> {
  const due: Heading[] = [];
  let bytes = 0;
  for (const row of rows) {
    due.push(row);
    if ((bytes += row.size_bytes) < LARGE_BYTES / 4 && row !== rows.at(-1)) continue;
    const some = due.splice(0);
    bytes = 0;
    for (const build of await db.scoped(scope, (tx) => withContents(tx, some)))
      if (!build.isAbridged) yield device === undefined ? build : onDevice(build, device);
  }
}

export async function readTrend(
  { db, turns }: { db: Database; turns: Turns },
  scope: Scope,
  wanted: TrendRequest,
  signal: AbortSignal,
): Promise<TrendPart> {
  const { limit, device } = wanted;
  const { end, found } = await db.scoped(scope, async (tx) => {
    const end = await lastPosition(tx, wanted);
    return {
      end,
      found: await buildsOf(tx, wanted, end)
        .limit(limit + 1)
        .execute(),
    };
  });
  const rows = found.slice(0, limit);
  const largest = Math.max(0, ...rows.map((row) => row.size_bytes));
  const read = () => trendOf(inTurn(db, scope, rows, device), wanted);
  return {
    trend: await turns.ifLarge(scope.tenantId, largest, read, signal),
    isLatest: end === undefined,
    earlier: found.length > limit ? rows.at(-1)?.commit : undefined,
  };
}
