import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, linkSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { loadConfig, SETTINGS } from '../../dist/services/platform/config.js';
import { openDatabase } from '../../dist/services/platform/db/database.js';
import { reserveIn } from '../../dist/services/platform/db/embedded/reserve.js';
import { startQueue } from '../../dist/services/platform/queue.js';

async function administer(sql) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** Settings for an empty data folder and database: a new one on TEST_DATABASE_URL's server, or else embedded. */
export async function emptyStores({ isMigrated = true } = {}) {
  const template = isMigrated ? process.env.TEST_TEMPLATE : undefined;
  const dataDir = mkdtempSync(join(tmpdir(), 'tracehound-test-'));
  const settings = {
    ...Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, ''])),
    SMARTPERFETTO_BACKEND_DATA_DIR: dataDir,
    SMARTPERFETTO_BACKEND_PORT: '0',
    SMARTPERFETTO_ENGINE_THREADS: '2',
  };
  const name = process.env.TEST_DATABASE_URL && `test_${randomUUID().replaceAll('-', '')}`;
  if (name) {
    await administer(`CREATE DATABASE ${name} TEMPLATE ${template ?? 'DEFAULT'}`);
    settings.DATABASE_URL = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href;
  } else if (template) {
    // The reserve is most of the folder, and changes only when the disk is full.
    cpSync(template, dataDir, { recursive: true, filter: (path) => path !== reserveIn(template) });
    linkSync(reserveIn(template), reserveIn(dataDir));
  }
  const entries = () =>
    ['blobs', 'incoming']
      .filter((folder) => existsSync(join(dataDir, folder)))
      .flatMap((folder) => readdirSync(join(dataDir, folder), { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile());
  return {
    settings,
    /** As TEST_TEMPLATE, this makes later stores begin as copies of these. */
    templateName: name || dataDir,
    /** Every file outside the database, uploads in progress included. */
    files: () => entries().map((entry) => entry.name),
    removeFiles: () => entries().forEach((entry) => rmSync(join(entry.parentPath, entry.name))),
    async remove() {
      if (name) await administer(`DROP DATABASE ${name}`);
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

/** Stores with every table, the queue's included, for later ones to copy. */
export async function makeTemplate() {
  const stores = await emptyStores({ isMigrated: false });
  const db = await openDatabase(loadConfig(stores.settings), console);
  await (await startQueue(db, console)).close();
  await db.close();
  return stores;
}
