// Clean-up spans tenants, and so does a server's one loopback preview.
import { sql, type Expression } from 'kysely';
import type { Blobs } from '../platform/blobs/blobs.js';
import { wholeTenant, type Database } from '../platform/db/database.js';
import { isUnheld } from './holds.js';

export const isFinishedWith = sql<boolean>`(expires_at IS NULL OR expires_at <= now()) AND ${isUnheld}`;

/** Should the process die between the two steps, the scheduled upkeep releases the ZIPs. */
export async function removePreviews(
  { db, blobs }: { db: Database; blobs: Blobs },
  which: Expression<boolean>,
): Promise<void> {
  const removed = await db.privileged((tx) =>
    tx.deleteFrom('replay_previews').where(which).returning(['tenant_id', 'sha256']).execute(),
  );
  for (const { tenant_id: tenantId, sha256 } of removed)
    if (sha256) await blobs.release(wholeTenant({ tenantId }), sha256);
}
