// What spans workspaces or tenants. Row-level security does not apply here, so every query names its tenant.
import { sql } from 'kysely';
import type { PurgeBlocker, PurgeJob, RetentionPolicy } from '../../schemas/generated/tenant.js';
import type { Database, Scope } from '../platform/db/index.js';

const COUNTED = ['memberships', 'traces'] as const;

export async function countsByWorkspace(
  db: Database,
  tenantId: string,
): Promise<(table: string, workspaceId: string) => number> {
  const perTable = COUNTED.map(
    (table) => sql`SELECT ${sql.lit(table)} || '/' || workspace_id AS key, count(*) FROM ${sql.table(table)}
                   WHERE tenant_id = ${tenantId} GROUP BY workspace_id`,
  );
  const { rows } = await db.privileged((tx) =>
    sql<{ key: string; count: number }>`${sql.join(perTable, sql` UNION ALL `)}`.execute(tx),
  );
  const counts = new Map(rows.map(({ key, count }) => [key, count]));
  return (table, workspaceId) => counts.get(`${table}/${workspaceId}`) ?? 0;
}

export const retentionPolicies = (db: Database): Promise<(Scope & { policy: RetentionPolicy | null })[]> =>
  db.privileged((tx) =>
    tx
      .selectFrom('workspaces')
      .select(['tenant_id as tenantId', 'id as workspaceId', 'retention_policy as policy'])
      .where('retention_policy', 'is not', null)
      .execute(),
  );

/** Left by retention, or by a crash between deleting a trace and releasing its file. */
export const unusedBlobs = (db: Database): Promise<{ tenantId: string; sha256: string }[]> =>
  db.privileged((tx) =>
    tx
      .selectFrom('blobs')
      .select(['tenant_id as tenantId', 'sha256'])
      .where(
        sql<boolean>`NOT EXISTS (SELECT FROM traces WHERE tenant_id = blobs.tenant_id AND sha256 = blobs.sha256)`,
      )
      .execute(),
  );

export const forgetExpiredSignIns = (db: Database): Promise<void> =>
  db.privileged(async (tx) => {
    for (const table of ['sign_ins', 'spent_states'] as const)
      await tx.deleteFrom(table).where('expires_at', '<', new Date()).execute();
  });

export const tenantsToPurge = async (db: Database): Promise<string[]> =>
  (
    await db.privileged((tx) =>
      tx.selectFrom('tombstones').select('tenant_id').where('status', '=', 'purging').execute(),
    )
  ).map(({ tenant_id }) => tenant_id);

export const liveRuns = (db: Database, tenantId: string): Promise<PurgeBlocker[]> =>
  db.privileged((tx) =>
    tx
      .selectFrom('runs')
      .select(['id as runId', 'status'])
      .where('tenant_id', '=', tenantId)
      .where('completed_at', 'is', null)
      .execute(),
  );

/** Deletes the tenant's rows and stores the proof, all or nothing. The catalogue names the tables, so none is forgotten. */
export const eraseRows = (
  db: Database,
  tenantId: string,
  conclude: (deletedCounts: Record<string, number>) => PurgeJob,
): Promise<void> =>
  db.privileged(async (tx) => {
    const { rows: tables } = await sql<{ name: string }>`
      SELECT table_name AS name FROM information_schema.columns
      WHERE table_schema = current_schema() AND column_name = 'tenant_id' AND table_name <> 'tombstones' ORDER BY 1`.execute(
      tx,
    );
    // One statement, because foreign keys are checked at its end.
    const deletions = tables.map(
      ({ name }) =>
        sql`${sql.id(`from_${name}`)} AS (DELETE FROM ${sql.table(name)} WHERE tenant_id = ${tenantId} RETURNING 1)`,
    );
    const counts = tables.map(
      ({ name }) => sql`(SELECT count(*) FROM ${sql.id(`from_${name}`)}) AS ${sql.id(name)}`,
    );
    const { rows } = await sql<
      Record<string, number>
    >`WITH ${sql.join(deletions)} SELECT ${sql.join(counts)}`.execute(tx);
    await tx
      .updateTable('tombstones')
      .set({ status: 'purged', job: JSON.stringify(conclude(rows[0] ?? {})) })
      .where('tenant_id', '=', tenantId)
      .execute();
  });
