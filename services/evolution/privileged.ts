// What spans workspaces.
import type { Database, Scope } from '../platform/db/database.js';
import { unfinishedRuns, type Kind } from '../runs/index.js';

export const scopesWithOverlays = (db: Database): Promise<Scope[]> =>
  db.privileged((tx) =>
    tx
      .selectFrom('evolution_proposals')
      .select(['tenant_id as tenantId', 'workspace_id as workspaceId'])
      .distinct()
      .where('status', '=', 'applied')
      .execute(),
  );

export const unfinishedEverywhere = async (db: Database, kind: Kind): Promise<number> =>
  (await db.privileged((tx) => unfinishedRuns(tx, kind))).length;
