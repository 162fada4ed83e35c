// What autovacuum does for a PostgreSQL server. Unlike it, this also gives a table's empty room back to the disk.
import { MIB } from '../../disk.js';
import type { Query } from './prepared.js';
import type { Reserve } from './reserve.js';

const PAGE_BYTES = 8192;
/** Large values are kept in a table's TOAST table, in rows of this size. */
const CHUNK_BYTES = 2048;
/** Statistics would only tempt the planner to scan a table this small, and to keep that plan while it grows. */
const SMALL_TABLE_BYTES = MIB / 4;
const SLACK_BYTES = 2 * MIB;
const FREEZE_AT_AGE = 200_000_000;

interface Table {
  name: string;
  rows: number;
  pages: number;
  /** Rows written and deleted since Postgres started, in the table and in its TOAST table. */
  changes: number;
  chunkChanges: number;
  isOld: boolean;
}

const changesOf = (oid: string): string =>
  ['inserted', 'updated', 'deleted'].map((verb) => `pg_stat_get_tuples_${verb}(${oid})`).join(' + ');

const TABLES = `
  SELECT oid::regclass::text AS name, greatest(reltuples, 0) AS rows, relpages AS pages,
         ${changesOf('oid')} AS changes, ${changesOf('reltoastrelid')} AS "chunkChanges",
         age(relfrozenxid) > ${FREEZE_AT_AGE} AS "isOld"
  FROM pg_class WHERE relkind = 'r'`;

const SHAPE = `
  SELECT pg_total_relation_size(t.oid) AS bytes, pg_table_size(t.oid) AS "tableBytes",
         (SELECT sum(relallvisible)::float8 * ${PAGE_BYTES} FROM pg_class WHERE oid IN (t.oid, t.reltoastrelid)) AS "cleanBytes",
         (SELECT string_agg(format('coalesce(pg_column_size(%I), 0)::int8', attname), ' + ') FROM pg_attribute
          WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped) AS "rowSize",
         ARRAY(SELECT amname::text FROM pg_index JOIN pg_class i ON i.oid = indexrelid JOIN pg_am ON pg_am.oid = i.relam
               WHERE indrelid = t.oid) AS indexes
  FROM pg_class t WHERE t.oid = $1::text::regclass`;

interface Shape {
  bytes: number;
  tableBytes: number;
  /** In pages that the last vacuum left with nothing to do. */
  cleanBytes: number;
  rowSize: string;
  indexes: string[];
}

export interface Vacuum {
  /** The empty room inside each table. */
  reusableBytes: Map<string, number>;
  /** Tidies the tables that need it, for about so long. Returns whether any is left. */
  run(budgetMs: number): Promise<boolean>;
}

export function createVacuum(query: Query, reserve: Reserve): Vacuum {
  const reusableBytes = new Map<string, number>();
  /** Postgres forgets its counts when it stops, so each table is looked at once after a start. */
  const lastSeen = new Map<string, Table>();
  const roomAwaited = new Map<string, number>();
  const one = async <Row>(text: string, ...parameters: unknown[]): Promise<Row> =>
    (await query(text, parameters)).rows[0] as Row;

  function isDue({ name, rows, pages, changes, chunkChanges, isOld }: Table): boolean {
    const seen = lastSeen.get(name);
    if (!seen || changes - seen.changes > 50 + rows / 5) return true;
    // Tidying reads the whole table, so it waits for as much change.
    if ((chunkChanges - seen.chunkChanges) * CHUNK_BYTES > Math.max(MIB, pages * PAGE_BYTES)) return true;
    const awaited = roomAwaited.get(name);
    return awaited === undefined ? isOld : reserve.spendableBytes > awaited;
  }

  async function tidy(table: Table): Promise<void> {
    const { name, changes, chunkChanges, isOld } = table;
    const seen = lastSeen.get(name) ?? { changes: 0, chunkChanges: 0 };
    lastSeen.set(name, table);
    roomAwaited.delete(name);
    const { bytes, tableBytes, cleanBytes, rowSize, indexes } = await one<Shape>(SHAPE, name);
    if (bytes < SMALL_TABLE_BYTES && !isOld) return;

    // The size of a large value is in its pointer, so this reads no TOAST table.
    const { rows, live } = await one<{ rows: number; live: number }>(
      `SELECT count(*) AS rows, coalesce(sum(32 + ${rowSize}), 0)::float8 * 1.05 AS live FROM ONLY ${name}`,
    );
    const needed = indexes.reduce((sum, kind) => sum + (kind === 'btree' ? rows * 100 : live), live);
    const hasRoomFor = (work: number): boolean => {
      if (reserve.spendableBytes > work + SLACK_BYTES) return true;
      roomAwaited.set(name, Math.min(work + SLACK_BYTES, roomAwaited.get(name) ?? Infinity));
      return false;
    };

    if (bytes > 2 * needed + SLACK_BYTES && hasRoomFor(needed)) {
      await query(`VACUUM (FULL, ANALYZE) ${name}`);
      reusableBytes.delete(name);
      return;
    }
    // At worst, a vacuum logs each page that it has to visit.
    const changed = (changes - seen.changes) * PAGE_BYTES + (chunkChanges - seen.chunkChanges) * CHUNK_BYTES;
    if (!hasRoomFor(Math.min(tableBytes, Math.max(tableBytes - cleanBytes, changed)))) return;
    await query(`VACUUM (ANALYZE) ${name}`);
    reusableBytes.set(name, Math.max(0, (await one<Shape>(SHAPE, name)).tableBytes - live));
  }

  return {
    reusableBytes,
    async run(budgetMs) {
      const stopAt = performance.now() + budgetMs;
      await query('SELECT pg_stat_force_next_flush()');
      const due = ((await query(TABLES)).rows as Table[]).filter(isDue);
      for (const [index, table] of due.entries()) {
        if (index > 0 && performance.now() > stopAt) return true;
        await tidy(table);
      }
      return false;
    },
  };
}
