import { RECHECK_EVERY_MS, type Access, type Pass } from '../access/index.js';
import { groupBy } from '../platform/collections.js';
import type { Database } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import { ignoreOutage } from '../platform/outage.js';
import { liveHolders } from '../traces/index.js';
import { leaseWithId, VIEWING, withHolders } from './leases.js';
import { heldLeases } from './privileged.js';

/** Takes a credential's holders off a lease, and removes the lease if nobody else holds it. */
const evict = (db: Database, id: string, lapsed: Pass): Promise<unknown> =>
  db.scoped(lapsed, async (tx) => {
    const row = await leaseWithId(tx, id).forUpdate().executeTakeFirst();
    if (!row) return;
    const holders = liveHolders(row).filter(({ pass }) => pass?.credential !== lapsed.credential);
    if (holders.length === 0) return tx.deleteFrom('viewer_leases').where('id', '=', id).execute();
    const columns = withHolders(holders);
    // A draining lease ends sooner than its holders would have it.
    const expires_at = new Date(Math.min(+columns.expires_at, +row.expires_at));
    return tx
      .updateTable('viewer_leases')
      .set({ ...columns, expires_at })
      .where('id', '=', id)
      .execute();
  });

/** Evicts holders as they lose access, until the function that it returns is called. */
export function watchHolders(
  { access, db, log }: { access: Access; db: Database; log: Logger },
  onEvicted: () => Promise<void>,
): () => Promise<void> {
  async function sweep(): Promise<void> {
    const holdings = (await heldLeases(db)).flatMap(({ id, holders }) =>
      holders.flatMap(({ pass }) => (pass ? { id, pass } : [])),
    );
    for (const alike of groupBy(holdings, ({ pass }) => JSON.stringify(pass)).values()) {
      if (!(await access.lapses.of(alike[0].pass, VIEWING))) continue;
      for (const { id, pass } of alike) await evict(db, id, pass);
      await onEvicted();
    }
  }

  let sweeping: Promise<void> | undefined;
  const timer = setInterval(() => {
    sweeping ??= sweep()
      .catch(ignoreOutage)
      .catch((err: unknown) => log.warn({ err }, 'viewer holders could not be checked'))
      .finally(() => (sweeping = undefined));
  }, RECHECK_EVERY_MS).unref();
  return async () => {
    clearInterval(timer);
    await sweeping;
  };
}
