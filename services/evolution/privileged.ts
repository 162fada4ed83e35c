// What spans workspaces.
import type { Database, Scope } from '../platform/db/database.js';

export const scopesWithOverlays = (db: Database): Promise<Scope[]> =>
  db.privileged((tx) =>
    tx
      .selectFrom('evolution_proposals')
      .select(['tenant_id as tenantId', 'workspace_id as workspaceId'])
      .distinct()
      .where('status', '=', 'applied')
      .execute(),
  );

export async function unfinishedEverywhere(db: Database, kind: string): Promise<number> {
  const { count } = await db.privileged((tx) =>
    tx
      .selectFrom('runs')
      .select((run) => run.fn.countAll<number>().as('count'))
      .where('kind', '=', kind)
      .where('completed_at', 'is', null)
      .executeTakeFirstOrThrow(),
  );
  return count;
}
