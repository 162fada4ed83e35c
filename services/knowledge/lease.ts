import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Actor } from '../access/index.js';
import type { Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { NOW, sourceOf, type Context, type Family, type RegisteredSource } from './registrations.js';

const RENEW_MS = 5000;
/** A holder that was killed blocks others this long. One that was only slow finds its writes refused. */
const LAPSED = sql<boolean>`lease IS NULL OR lease_renewed_at < clock_timestamp() - interval '30 seconds'`;

export interface Lease {
  /** As it was when the lease was taken. */
  source: RegisteredSource;
  /** A transaction that commits only while the lease is still this one. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
}

const busy = (family: Family): CodedError =>
  new CodedError(
    family === 'wiki' ? 'knowledge_source_busy' : 'CODEBASE_BUSY',
    'A reindex or delete of it is under way. Try again when that has ended.',
  );

/** Lets one reindex or delete at a time, on any server, change a registration's index. */
export async function withLease<T>(
  { db, log }: Context,
  actor: Actor,
  family: Family,
  id: string,
  work: (lease: Lease) => Promise<T>,
): Promise<T> {
  const token = randomUUID();
  const source = await db.scoped(actor, async (tx) => {
    await sourceOf(tx, actor, family, id, 'update');
    return tx
      .updateTable('knowledge_sources')
      .set({ lease: token, lease_renewed_at: NOW })
      .where('id', '=', id)
      .where((row) => row.parens(LAPSED))
      .returningAll()
      .executeTakeFirstOrThrow(() => busy(family));
  });

  const keep = (lease: string | null): Promise<unknown> =>
    db
      .scoped(actor, (tx) =>
        tx
          .updateTable('knowledge_sources')
          .set({ lease, lease_renewed_at: NOW })
          .where('id', '=', id)
          .where('lease', '=', token)
          .execute(),
      )
      .catch((err: unknown) => log.warn({ err, sourceId: id }, 'index lease not updated'));
  const renewal = setInterval(() => void keep(token), RENEW_MS);
  try {
    return await work({
      source,
      write: (change) =>
        db.scoped(actor, async (tx) => {
          await tx
            .selectFrom('knowledge_sources')
            .select('id')
            .where('id', '=', id)
            .where('lease', '=', token)
            .forUpdate()
            .executeTakeFirstOrThrow(() => busy(family));
          return change(tx);
        }),
    });
  } finally {
    clearInterval(renewal);
    await keep(null);
  }
}
