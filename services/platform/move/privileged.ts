// Copies every tenant's rows. The catalogue names the tables and columns, so none is forgotten.
import { sql } from 'kysely';
import type { Database, Tx } from '../db/database.js';
import { CodedError } from '../errors.js';
import { UNFINISHED_JOBS } from '../queue.js';

/** A row can hold a whole result. */
const ROWS_AT_ONCE = 50;
const OURS = sql`nspname !~ '^pg_' AND nspname NOT IN ('information_schema', 'pgboss')`;

const rowsOf = async <Row>(tx: Tx, text: string): Promise<Row[]> =>
  (await sql.raw<Row>(text).execute(tx)).rows;

async function tablesOf(tx: Tx): Promise<{ name: string; isTenants: boolean }[]> {
  const { rows } = await sql<{ name: string; isTenants: boolean }>`
    SELECT pg_class.oid::regclass::text AS name, relrowsecurity AS "isTenants"
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE ${OURS} AND relkind = 'r' AND relpersistence = 'p' AND relname !~ '^kysely_' ORDER BY 1`.execute(
    tx,
  );
  return rows;
}

async function refuseIfUsed(tx: Tx): Promise<void> {
  for (const { name, isTenants } of await tablesOf(tx)) {
    if (!isTenants || (await rowsOf(tx, `SELECT FROM ${name} LIMIT 1`)).length === 0) continue;
    throw new CodedError(
      'database_not_empty',
      `The database at DATABASE_URL already has data, in ${name}. Move into a new one.`,
    );
  }
}

/** Values travel as text, which is the one form that every type reads back exactly. */
async function copyTable(from: Tx, to: Tx, table: string, condition = 'true'): Promise<number> {
  const { rows: columns } = await sql<{ name: string; type: string }>`
    SELECT quote_ident(attname) AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
    WHERE attrelid = to_regclass(${table}) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''`.execute(
    from,
  );
  if (columns.length === 0) return 0;
  const texts = columns.map(({ name }, index) => `${name}::text AS "${index}"`).join();
  await rowsOf(from, `DECLARE moving CURSOR FOR SELECT ${texts} FROM ${table} WHERE ${condition}`);
  for (let count = 0; ;) {
    const rows = await rowsOf<Record<number, string | null>>(from, `FETCH ${ROWS_AT_ONCE} FROM moving`);
    if (rows.length === 0) return rowsOf(from, 'CLOSE moving').then(() => count);
    const values = rows.map(
      (row) =>
        sql`(${sql.join(columns.map(({ type }, index) => sql`${row[index]}::text::${sql.raw(type)}`))})`,
    );
    await sql`INSERT INTO ${sql.raw(`${table} (${columns.map(({ name }) => name).join()})`)}
              OVERRIDING SYSTEM VALUE VALUES ${sql.join(values)}`.execute(to);
    count += rows.length;
  }
}

async function copySequences(from: Tx, to: Tx): Promise<void> {
  const { rows } = await sql<{ name: string; value: string }>`
    SELECT format('%I.%I', nspname, sequencename) AS name, last_value::text AS value
    FROM pg_sequences JOIN pg_namespace ON nspname = schemaname WHERE ${OURS} AND last_value IS NOT NULL`.execute(
    from,
  );
  for (const { name, value } of rows) await sql`SELECT setval(${name}, ${value})`.execute(to);
}

export const requireUnused = (target: Database): Promise<void> => target.privileged(refuseIfUsed);

export const allBlobs = (db: Database): Promise<{ tenantId: string; sha256: string }[]> =>
  db.privileged((tx) => tx.selectFrom('blobs').select(['tenant_id as tenantId', 'sha256']).execute());

/** All or nothing. Returns the number of rows of each table. */
export const copyRows = (
  source: Database,
  target: Database,
  beforeCommit: () => Promise<void>,
): Promise<Map<string, number>> =>
  source.privileged((from) =>
    target.privileged(async (to) => {
      const tables = (await tablesOf(to)).map(({ name }) => name);
      await rowsOf(to, `LOCK ${tables.join()}`);
      await refuseIfUsed(to);
      // Tables may refer to each other in circles. Adding the keys again checks every row.
      const { rows: keys } = await sql<{ remove: string; restore: string }>`
        SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS remove,
               format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
                      pg_get_constraintdef(pg_constraint.oid)) AS restore
        FROM pg_constraint JOIN pg_namespace ON pg_namespace.oid = connamespace WHERE ${OURS} AND contype = 'f'
      `.execute(to);
      for (const { remove } of keys) await rowsOf(to, remove);
      const counts = new Map<string, number>();
      for (const table of tables) {
        await rowsOf(to, `ALTER TABLE ${table} DISABLE TRIGGER USER; DELETE FROM ${table}`);
        counts.set(table, await copyTable(from, to, table));
        await rowsOf(to, `ALTER TABLE ${table} ENABLE TRIGGER USER`);
      }
      for (const { restore } of keys) await rowsOf(to, restore);
      await copySequences(from, to);
      await copyTable(from, to, UNFINISHED_JOBS.table, UNFINISHED_JOBS.condition);
      await beforeCommit();
      return counts;
    }),
  );
