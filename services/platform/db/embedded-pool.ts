import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { fromPglite, type ConstructorOptions, type Db } from 'pg-boss';
import { lockFolder } from './folder-lock.js';
import { preparedQuery } from './prepared.js';

export interface Connection {
  pool: PostgresPool;
  /** How the job queue reaches the same database. */
  forQueue: ConstructorOptions;
}

/** PGlite as a pool of one connection. Two processes on one folder would silently lose commits. */
export async function openEmbeddedPool(dataDir: string): Promise<Connection> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) await initialise(folder);
  const pglite = await PGlite.create(folder);
  const prepared = preparedQuery(pglite);

  const query = async (text: string, parameters: unknown[]) => {
    const { rows, affectedRows } = await prepared(text, parameters);
    // Kysely reports a row count for any writing command alike.
    return { rows, rowCount: affectedRows ?? 0, command: 'UPDATE' };
  };

  let released = Promise.resolve();
  const connect = async (): Promise<PostgresPoolClient> => {
    const turn = released;
    let release = (): void => undefined;
    released = new Promise((resolve) => (release = resolve));
    await turn;
    // PGlite answers in microtasks, so a loop of transactions would otherwise never let a request or timer in.
    await setImmediate();
    return { query, release } as PostgresPoolClient;
  };

  const inTurn = async <T>(work: () => Promise<T>): Promise<T> => {
    const client = await connect();
    return work().finally(() => client.release());
  };
  const end = async (): Promise<void> => {
    await inTurn(() => pglite.close());
    unlock();
  };

  const direct = fromPglite(pglite) as Required<Db>;
  const db: Db = {
    // Without values it may be a script of several statements.
    executeSql: (text, values) =>
      inTurn(() => (values?.length ? prepared(text, values) : direct.executeSql(text))),
    async listen(...args) {
      const subscription = await inTurn(() => direct.listen(...args));
      return { close: () => inTurn(() => subscription.close()) };
    },
  };
  return { pool: { connect, end }, forQueue: { db, backend: 'pglite' } };
}

/** A first start takes seconds. Interrupting it must not leave half a database behind. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}
