import { sql } from 'kysely';
import type { Database } from '../db/index.js';

/** The tenants whose files this database answers for, and since when it has. */
export const custody = (db: Database): Promise<{ tenantIds: string[]; since: Date }> =>
  db.privileged(async (tx) => {
    const { rows: tenants } = await sql<{ tenant_id: string }>`
      SELECT tenant_id FROM tenants UNION SELECT tenant_id FROM tombstones`.execute(tx);
    const { rows } = await sql<{ since: Date }>`
      SELECT min(timestamp::timestamptz) AS since FROM kysely_migration`.execute(tx);
    return { tenantIds: tenants.map(({ tenant_id }) => tenant_id), since: rows[0]?.since ?? new Date() };
  });
