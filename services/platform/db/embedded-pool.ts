import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type { ConstructorOptions, Db } from 'pg-boss';
import { CodedError, messageOf } from '../errors.js';
import type { Logger } from '../logger.js';
import type { Outage } from '../outage.js';
import { claimDataFolder } from './embedded/folder.js';
import { startThread, type Thread } from './embedded/thread.js';

const RESTART_PAUSE_MS = 2000;

export interface Connection {
  pool: PostgresPool;
  /** How the job queue reaches the same database. */
  forQueue: ConstructorOptions;
}

interface Listener {
  channel: string;
  onNotification: (payload: string) => void;
  onReconnect: () => void;
}

const listenOn = (thread: Thread, { channel, onReconnect }: Listener): Promise<void> =>
  thread.ask({ kind: 'script', text: `LISTEN "${channel}"` }).then(onReconnect);

function explainStart(dataDir: string, { code, cause }: Outage): CodedError {
  return code === 'insufficient_storage'
    ? new CodedError(code, `The disk of ${dataDir} is too full for the database to start. Free 100 MB there.`)
    : new CodedError(
        'invalid_configuration',
        `The database in ${dataDir} did not start: ${messageOf(cause)}`,
      );
}

/** PGlite as a pool of one connection. It has a thread of its own, since a query blocks the one that runs it. */
export async function openEmbeddedPool(dataDir: string, log?: Logger): Promise<Connection> {
  const unlock = await claimDataFolder(dataDir);
  const listeners = new Set<Listener>();
  const start = (): Promise<Thread> =>
    startThread(dataDir, (channel, payload) => {
      for (const listener of listeners) if (listener.channel === channel) listener.onNotification(payload);
    });
  let thread = await start().catch((outage: Outage) => {
    unlock();
    throw explainStart(dataDir, outage);
  });
  let restartAt = 0;
  let isClosed = false;

  async function restart(): Promise<void> {
    log?.warn('the embedded database has stopped, and is starting again');
    try {
      thread = await start();
      for (const listener of listeners) await listenOn(thread, listener);
    } catch (err) {
      log?.error({ err }, 'the embedded database did not start');
      restartAt = performance.now() + RESTART_PAUSE_MS;
    }
  }

  async function keepHouse(): Promise<void> {
    if (isClosed || !thread.needsHousekeeping) return;
    await thread
      .ask({ kind: 'housekeeping' })
      .catch((err: unknown) => log?.error({ err }, 'database housekeeping failed'));
  }

  let released = Promise.resolve();
  /** Waits for the connection, and returns its release. The thread is replaced only between turns. */
  async function takeTurn(): Promise<() => void> {
    const turn = released;
    let release = (): void => undefined;
    released = new Promise<void>((resolve) => (release = resolve)).then(keepHouse);
    await turn;
    if (thread.hasEnded && !isClosed && performance.now() >= restartAt) await restart();
    return release;
  }

  async function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const release = await takeTurn();
    return work().finally(release);
  }

  async function query(text: string, parameters: unknown[]) {
    const { rows, rowCount = 0 } = await thread.ask({ kind: 'query', text, parameters });
    // Kysely reports a row count for any writing command alike.
    return { rows, rowCount, command: 'UPDATE' };
  }

  const pool: PostgresPool = {
    connect: async () => ({ query, release: await takeTurn() }) as PostgresPoolClient,
    async end() {
      isClosed = true;
      await inTurn(async () => {
        // Every commit is on disk, so a close that fails costs only a recovery.
        await thread.ask({ kind: 'close' }).catch(() => undefined);
        await thread.terminate();
      });
      unlock();
    },
  };

  const db: Db = {
    // Without values it may be a script of several statements.
    executeSql: (text, parameters) =>
      inTurn(() =>
        thread.ask(parameters?.length ? { kind: 'queueQuery', text, parameters } : { kind: 'script', text }),
      ),
    async listen(channel, onNotification, onReconnect) {
      const listener = { channel, onNotification, onReconnect };
      await inTurn(() => listenOn(thread, listener).then(() => listeners.add(listener)));
      return { close: () => Promise.resolve(void listeners.delete(listener)) };
    },
  };
  return { pool, forQueue: { db, backend: 'pglite' } };
}
