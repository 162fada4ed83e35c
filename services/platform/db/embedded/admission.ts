// Which writes a nearly full disk still takes. Those that add data go first, so that reading and deleting go on.
import { freeBytes, HEADROOM_BYTES, MIB } from '../../disk.js';
import type { Query } from './prepared.js';
import { LOG_SEGMENT_BYTES, type Reserve } from './reserve.js';

const LARGE_BYTES = 64 * 1024;
/** Small rows, as of a sign-in or a cancellation, may use this much of the reserve. */
const FOR_SMALL_ROWS = LOG_SEGMENT_BYTES + 4 * MIB;
const WRITTEN_TABLE = /(?:\binsert\s+into|^\s*update)\s+([\w".]+)/i;
/** Downloading, deleting and starting add rows to these. */
const NEVER_REFUSED = ['audit_events', 'tombstones', 'kysely_migration'];

const diskFull = (): Error =>
  Object.assign(new Error('Too little room is left for new data.'), { code: '53100' });

function sizeOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return Buffer.byteLength(value);
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce<number>((sum, part) => sum + sizeOf(part), 8);
}

/** `query`, failing as Postgres does on a full disk while there is still room to carry on. */
export function admitting(
  query: Query,
  dataDir: string,
  reserve: Reserve,
  reusableBytes: Map<string, number>,
): Query {
  return async (text, parameters = []) => {
    const table = WRITTEN_TABLE.exec(text)?.[1]?.replaceAll('"', '');
    if (!table || NEVER_REFUSED.includes(table)) return query(text, parameters);
    reserve.refill();
    const bytes = sizeOf(parameters);
    if (bytes >= LARGE_BYTES) {
      const reusable = reusableBytes.get(table) ?? 0;
      // It is written to the log, and to the table.
      if (freeBytes(dataDir) < HEADROOM_BYTES + bytes + Math.max(0, bytes - reusable)) throw diskFull();
      reusableBytes.set(table, Math.max(0, reusable - bytes));
    }
    const results = await query(text, parameters);
    // Judged afterwards, since many an INSERT only makes sure that a row is there. Its transaction rolls back.
    if (results.command === 'INSERT' && results.affectedRows && reserve.missingBytes > FOR_SMALL_ROWS)
      throw diskFull();
    return results;
  };
}
