import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Kysely, Migrator, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { MIGRATIONS } from '../../dist/migrations/list.js';
import { openEmbeddedPool } from '../../dist/services/platform/db/embedded-pool.js';

/** Fills stores that were never migrated with a recording, at the last migration of its release. */
export async function restore({ migration, tables, files }, settings) {
  const { DATABASE_URL: connectionString, SMARTPERFETTO_BACKEND_DATA_DIR: dataDir } = settings;
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dataDir, path)), { recursive: true });
    writeFileSync(join(dataDir, path), content, { encoding: 'base64', mode: 0o600 });
  }
  const pool = connectionString ? new pg.Pool({ connectionString }) : (await openEmbeddedPool(dataDir)).pool;
  const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } }).migrateTo(
    migration,
  );
  if (error) throw error;

  const { rows: references } = await sql`
    SELECT conrelid::regclass::text AS child, confrelid::regclass::text AS parent FROM pg_constraint WHERE contype = 'f'`.execute(
    db,
  );
  const filled = new Set();
  async function fill(name) {
    if (filled.has(name) || !(name in tables)) return;
    filled.add(name);
    for (const { child, parent } of references) if (child === name) await fill(parent);
    const table = sql.table(name);
    const { rows } = await sql`SELECT attname, atttypid = 'json'::regtype AS "isJson" FROM pg_attribute
      WHERE attrelid = ${name}::text::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''`.execute(
      db,
    );
    const columns = sql.join(rows.map(({ attname }) => sql.ref(attname)));
    // Postgres stores the escape of a NUL in JSON but will not take one apart, so it travels as a private character.
    const text = tables[name].replaceAll('\\u0000', '\\uE000');
    const values = rows.map(({ attname, isJson }) =>
      isJson ? sql`replace(${sql.ref(attname)}::text, '\\uE000', '\\u0000')::json` : sql.ref(attname),
    );
    await sql`INSERT INTO ${table} (${columns}) OVERRIDING SYSTEM VALUE
      SELECT ${sql.join(values)} FROM json_populate_recordset(NULL::${table}, ${text}::text::json)`.execute(
      db,
    );
  }
  for (const name of Object.keys(tables)) if (tables[name] !== '[]') await fill(name);
  await db.destroy();
}
