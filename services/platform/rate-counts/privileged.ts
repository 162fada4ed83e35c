// The counts belong to no tenant, and a caller appears in them only as a hash.
import { sql } from 'kysely';
import type { Database } from '../db/database.js';

export interface Hits {
  key: string;
  hits: number;
  windowMs: number;
}

/** Adds hits to each key's window, or starts a new one. Returns the totals, and the time that each window has left. */
export const addHits = (db: Database, added: Hits[]): Promise<{ key: string; hits: number; ttl: number }[]> =>
  db.privileged(async (tx) => {
    // In the order of the keys, so that two servers cannot deadlock.
    const { rows } = await sql<{ key: string; hits: number; ttl: number }>`
      INSERT INTO cluster.rate_counts AS old
      SELECT key, hits, now() + "windowMs" * interval '1 ms'
      FROM json_to_recordset(${JSON.stringify(added)}) AS added (key text, hits integer, "windowMs" bigint) ORDER BY key
      ON CONFLICT (key) DO UPDATE SET
        hits = excluded.hits + CASE WHEN old.ends_at > now() THEN old.hits ELSE 0 END,
        ends_at = CASE WHEN old.ends_at > now() AND old.hits > 0 THEN old.ends_at ELSE excluded.ends_at END
      RETURNING key, hits, extract(epoch FROM ends_at - now())::float8 * 1000 AS ttl`.execute(tx);
    return rows;
  });

export const forgetEndedWindows = (db: Database): Promise<unknown> =>
  db.privileged((tx) =>
    sql`DELETE FROM cluster.rate_counts WHERE key IN (
          SELECT key FROM cluster.rate_counts WHERE ends_at < now() FOR UPDATE SKIP LOCKED)`.execute(tx),
  );
