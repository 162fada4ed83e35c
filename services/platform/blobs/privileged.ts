import { sql } from 'kysely';
import type { Database } from '../db/database.js';

/** The tenants whose files this database answers for. */
export const tenantsInCustody = (db: Database): Promise<string[]> =>
  db.privileged(async (tx) => {
    const { rows } = await sql<{ tenant_id: string }>`
      SELECT tenant_id FROM tenants UNION SELECT tenant_id FROM tombstones`.execute(tx);
    return rows.map(({ tenant_id }) => tenant_id);
  });

export const madeAt = (db: Database): Promise<Date> =>
  db.privileged(async (tx) => {
    const { rows } = await sql<{ since: Date }>`
      SELECT min(timestamp::timestamptz) AS since FROM kysely_migration`.execute(tx);
    return rows[0]?.since ?? new Date();
  });
