import type { SceneReport } from '../../schemas/generated/scenes/scenes.js';
import type { Actor } from '../access/index.js';
import { asId, type Tx } from '../platform/db/database.js';

const newestOf = (tx: Tx, { userId }: Actor) =>
  tx
    .selectFrom('scene_reports')
    .select('body')
    .where('user_id', '=', userId)
    .orderBy('created_at', 'desc')
    .limit(1);

/** The actor's own report, unless it has expired. */
export async function findReport(
  tx: Tx,
  actor: Actor,
  column: 'id' | 'cache_key',
  value: string,
): Promise<SceneReport | undefined> {
  const row = await newestOf(tx, actor)
    .where(column, '=', asId(value))
    .where((eb) => eb.or([eb('expires_at', 'is', null), eb('expires_at', '>', new Date())]))
    .executeTakeFirst();
  return row?.body;
}

export const reportOfRun = async (tx: Tx, actor: Actor, runId: string): Promise<SceneReport | undefined> =>
  (await newestOf(tx, actor).where('run_id', '=', runId).executeTakeFirst())?.body;

/** A partial report can be read, but is never reused. */
export function saveReport(
  tx: Tx,
  { id: runId, user_id }: { id: string; user_id: string },
  report: SceneReport,
  cacheKey: string | undefined,
): Promise<unknown> {
  const row = {
    run_id: runId,
    id: report.reportId,
    user_id,
    cache_key: report.partialReport ? null : cacheKey,
    expires_at: report.expiresAt === null ? null : new Date(report.expiresAt),
    body: JSON.stringify(report),
  };
  return tx
    .insertInto('scene_reports')
    .values(row)
    .onConflict((conflict) => conflict.columns(['run_id', 'id']).doUpdateSet(row))
    .execute();
}
