// The order of a branch's commits. All builds of one commit share a position, and a later commit has a higher one.
import { sql, type SqlBool } from 'kysely';
import { lockInWorkspace, type Tx } from '../../platform/db/database.js';
import type { BuildFields } from './fields.js';

/** Leaves room for commits that are measured late, so that the later ones seldom have to move. */
const SPACING = 1024;
const MAX_UNMEASURED_ANCESTORS = 200;
/** A commit that is known by nothing but its name is looked for among the ancestors of so many builds. */
const LATEST_BUILDS = 1000;

/** Whatever places a commit, or changes the branch's alerts or acceptances, holds this. */
export const lockBranch = (tx: Tx, branch: string): Promise<void> => lockInWorkspace(tx, `branch ${branch}`);

const buildsOn = (tx: Tx, branch: string) => tx.selectFrom('builds').where('branch', '=', branch);

/** Of those commits that the branch has a build of. */
export async function positionsOf(tx: Tx, branch: string, commits: string[]): Promise<Map<string, number>> {
  const rows = await buildsOn(tx, branch)
    .select(['commit', 'position'])
    .distinct()
    .where(sql<SqlBool>`commit = ANY (${commits})`)
    .execute();
  return new Map(rows.map(({ commit, position }) => [commit, position]));
}

const highest = (positions: Map<string, number>): number | undefined =>
  positions.size > 0 ? Math.max(...positions.values()) : undefined;

/** The first commit that is known to come after one which has no build, given its latest ancestor that has. */
async function firstAfter(tx: Tx, branch: string, commit: string, committedAt?: Date, ancestor?: number) {
  const later = buildsOn(tx, branch)
    .select(['position', 'committed_at', 'unmeasured_ancestors'])
    .$if(ancestor !== undefined, (query) => query.where('position', '>', ancestor ?? 0))
    .$if(!committedAt, (query) => query.orderBy('position', 'desc').limit(LATEST_BUILDS));
  // One that follows its ancestor and tells nothing of itself is no ancestor, or it would have been named.
  const { rows } = await sql<{ position: number | null }>`
    SELECT min(position) AS position FROM ${later.as('later')}
    WHERE ${commit} = ANY (unmeasured_ancestors) OR committed_at > ${committedAt ?? null}
       OR (${ancestor !== undefined} AND unmeasured_ancestors IS NULL AND committed_at IS NULL)`.execute(tx);
  return rows[0]?.position ?? undefined;
}

async function freePosition(tx: Tx, branch: string, next: number | undefined): Promise<number> {
  const previous = await buildsOn(tx, branch)
    .select('position')
    .$if(next !== undefined, (query) => query.where('position', '<', next ?? 0))
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (next === undefined) return (previous?.position ?? 0) + SPACING;
  if (!previous) return next - SPACING;
  if (next - previous.position > 1) return Math.floor((previous.position + next) / 2);
  await tx
    .updateTable('builds')
    .set({ position: sql`position + ${SPACING}` })
    .where('branch', '=', branch)
    .where('position', '>=', next)
    .execute();
  return previous.position + SPACING / 2;
}

export interface Placement {
  position: number;
  committed_at?: Date;
  /** Those up to the nearest that has a build, so that they find their place if they are measured later. */
  unmeasured_ancestors?: string[];
}

/** After its ancestors and before its descendants. Where those do not decide, its date does, and else it goes last. */
export async function placeCommit(
  tx: Tx,
  { branch, commit, ancestors, committedAt }: BuildFields,
): Promise<Placement> {
  await lockBranch(tx, branch);
  const known = await positionsOf(tx, branch, [commit, ...(ancestors ?? [])]);
  const date = committedAt === undefined ? undefined : new Date(committedAt);
  const nearest = ancestors?.findIndex((ancestor) => known.has(ancestor)) ?? -1;
  return {
    position:
      known.get(commit) ??
      (await freePosition(tx, branch, await firstAfter(tx, branch, commit, date, highest(known)))),
    committed_at: date,
    unmeasured_ancestors: ancestors
      ?.slice(0, nearest < 0 ? undefined : nearest)
      .slice(0, MAX_UNMEASURED_ANCESTORS),
  };
}

/** The highest position of a candidate's past on a branch. It is undefined where nothing tells, and all of the branch counts. */
export async function endOfPast(
  tx: Tx,
  branch: string,
  { commit, ancestors = [] }: Partial<BuildFields>,
  at: string | undefined,
): Promise<number | undefined> {
  if (at === undefined) return highest(await positionsOf(tx, branch, commit ? [commit, ...ancestors] : []));
  const lineage = ancestors.includes(at) ? ancestors.slice(ancestors.indexOf(at)) : [at];
  const measured = highest(await positionsOf(tx, branch, lineage));
  if (measured !== undefined) return measured;
  const next = await firstAfter(tx, branch, at);
  return next === undefined ? undefined : next - 1;
}
