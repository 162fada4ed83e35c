import { wholeTenant, type Database } from '../db/database.js';
import { tenantsInCustody } from './privileged.js';
import type { BlobKey, Store } from './store.js';

const FILES_PER_QUERY = 1000;

/** Removes a file unless it has a row. A row is made for the while, which is the lock that uploads take. */
export const removeIfOrphan = (db: Database, store: Store, key: BlobKey): Promise<boolean> =>
  db.scoped(wholeTenant(key), async (tx) => {
    const lock = await tx
      .insertInto('blobs')
      .values({ sha256: key.sha256, size_bytes: 0 })
      .onConflict((row) => row.doNothing())
      .returning('sha256')
      .executeTakeFirst();
    if (!lock) return false;
    await store.remove(key);
    await tx.deleteFrom('blobs').where('sha256', '=', key.sha256).execute();
    return true;
  });

/**
 * Removes the files that have no row, as a crash in mid-upload leaves them. Those from before `since` stay, for they may
 * be another database's.
 */
export async function removeOrphans(
  db: Database,
  store: Store,
  since: Date,
  graceMs: number,
): Promise<number> {
  let removed = 0;

  async function review(tenantId: string, hashes: string[]): Promise<void> {
    const rows = await db.scoped(wholeTenant({ tenantId }), (tx) =>
      tx.selectFrom('blobs').select('sha256').where('sha256', 'in', hashes).execute(),
    );
    const known = new Set(rows.map(({ sha256 }) => sha256));
    for (const sha256 of hashes)
      if (!known.has(sha256) && (await removeIfOrphan(db, store, { tenantId, sha256 }))) removed++;
  }

  for (const tenantId of await tenantsInCustody(db)) {
    const hashes: string[] = [];
    for await (const { sha256, modifiedAt } of store.list(tenantId)) {
      if (modifiedAt > since && Date.now() - modifiedAt.getTime() >= graceMs) hashes.push(sha256);
      if (hashes.length === FILES_PER_QUERY) await review(tenantId, hashes.splice(0));
    }
    if (hashes.length > 0) await review(tenantId, hashes);
  }
  return removed;
}
