// `scripts/with-postgres.sh node test/releases/record.js CHECKOUT NAME` has a built checkout of a release store one of
// everything, and keeps its rows, files and replies as NAME.json.gz. releases.test.js opens every such file.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import { spawnServer } from '../support/server.js';
import { emptyStores } from '../support/stores.js';
import { readBack, SETTINGS, storeEverything } from './contents.js';

const [checkout, name] = process.argv.slice(2);
const stores = await emptyStores();
const { DATABASE_URL, SMARTPERFETTO_BACKEND_DATA_DIR: dataDir } = stores.settings;
const server = await spawnServer({ ...stores.settings, ...SETTINGS }, resolve(checkout, 'dist/cli/main.js'));
const replies = {};
let kept;
try {
  const operator = server.as({ 'x-api-key': SETTINGS.SMARTPERFETTO_API_KEY });
  const stored = await storeEverything(operator);
  kept = stored.kept;
  for (const path of stored.paths) replies[path] = await readBack(operator, path);
} finally {
  await server.stop();
}

const client = new pg.Client(DATABASE_URL);
await client.connect();
const column = async (text) => (await client.query({ text, rowMode: 'array' })).rows.flat();
const [migration] = await column('SELECT max(name) FROM kysely_migration');
const tables = {};
for (const table of await column(
  `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^kysely'`,
))
  [tables[table]] = await column(`SELECT coalesce(json_agg(stored), '[]')::text FROM ${table} AS stored`);
await client.end();

const files = readdirSync(dataDir, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((path) => [relative(dataDir, path), readFileSync(path, 'base64')]);
const recording = { migration, tables, files: Object.fromEntries(files), replies, kept };
writeFileSync(join(import.meta.dirname, `${name}.json.gz`), gzipSync(JSON.stringify(recording)));
await stores.remove();
