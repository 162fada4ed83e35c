import type { Database } from '../platform/db/database.js';
import type { LeaseRow } from '../traces/index.js';

/** Of every tenant, since a lease may have no instance on any server. */
export const heldLeases = (db: Database): Promise<Pick<LeaseRow, 'id' | 'holders'>[]> =>
  db.privileged((tx) =>
    tx.selectFrom('viewer_leases').select(['id', 'holders']).where('expires_at', '>', new Date()).execute(),
  );
