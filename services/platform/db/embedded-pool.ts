import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { lockFolder } from './folder-lock.js';

/** PGlite as a pool of one connection. Two processes on one folder would silently lose commits. */
export async function openEmbeddedPool(dataDir: string): Promise<PostgresPool> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) await initialise(folder);
  const pglite = await PGlite.create(folder);

  const query = async (text: string, parameters: unknown[]) => {
    const { rows, affectedRows } = await pglite.query(text, parameters);
    // Kysely reports a row count for any writing command alike.
    return { rows, rowCount: affectedRows ?? 0, command: 'UPDATE' };
  };

  let released = Promise.resolve();
  const connect = async (): Promise<PostgresPoolClient> => {
    const turn = released;
    let release = (): void => undefined;
    released = new Promise((resolve) => (release = resolve));
    await turn;
    return { query, release } as PostgresPoolClient;
  };

  return {
    connect,
    async end() {
      await connect();
      await pglite.close();
      unlock();
    },
  };
}

/** A first start takes seconds. Interrupting it must not leave half a database behind. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}
