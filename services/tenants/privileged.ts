// What spans workspaces or tenants. Row-level security does not apply here, so every query names its tenant.
import { sql } from 'kysely';
import type { RetentionPolicy } from '../../schemas/generated/tenants.js';
import type { Database, Scope, Tx } from '../platform/db/database.js';

const COUNTED = ['memberships', 'traces', 'providers'] as const;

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

/** The foreign keys that keep a blob. One that cascades is a cache, and goes with it. */
const BLOB_REFERENCES = sql<{ table: string; columns: [tenant: string, hash: string] }>`
  SELECT relname AS table,
         ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = conrelid AND attnum = ANY (conkey)
               ORDER BY array_position(conkey, attnum)) AS columns
  FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
  WHERE confrelid = 'blobs'::regclass AND confdeltype <> 'c'`;

/** Left by retention, or by a crash between deleting a trace and releasing its file. */
export const unusedBlobs = (db: Database): Promise<{ tenantId: string; sha256: string }[]> =>
  db.privileged(async (tx) => {
    const unreferenced = (await BLOB_REFERENCES.execute(tx)).rows.map(
      ({ table, columns: [tenant, hash] }) =>
        sql<boolean>`NOT EXISTS (SELECT FROM ${sql.table(table)}
                     WHERE ${sql.id(tenant)} = blobs.tenant_id AND ${sql.id(hash)} = blobs.sha256)`,
    );
    return tx
      .selectFrom('blobs')
      .select(['tenant_id as tenantId', 'sha256'])
      .where((row) => row.and(unreferenced))
      .execute();
  });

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

/** Deletes the tenant's rows and concludes, all or nothing. The catalogue names the tables, so none is forgotten. */
export const eraseRows = (
  db: Database,
  tenantId: string,
  conclude: (tx: Tx, deletedCounts: Record<string, number>) => Promise<void>,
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
    await conclude(tx, rows[0] ?? {});
  });
