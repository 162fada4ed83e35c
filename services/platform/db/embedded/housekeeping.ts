// PGlite has no background processes, so their work is done between transactions.
import { PGlite } from '@electric-sql/pglite';
import { MIB } from '../../disk.js';
import type { Postgres } from './postgres.js';
import type { Query } from './prepared.js';
import { createVacuum } from './vacuum.js';

const EVERY_MS = 5000;
const EVERY_BYTES = 8 * MIB;
/** Requests wait meanwhile. What is left is done after the next of them. */
const ROUND_MS = 50;
const LOG_FOLDER = `${PGlite.paths.PGDATA}/pg_wal`;

/** Emscripten's, which keeps its own list of the files. */
interface Files {
  readdir(path: string): string[];
  unlink(path: string): void;
}

export interface Housekeeping {
  readonly isDue: boolean;
  reusableBytes: Map<string, number>;
  /** Never call it inside a transaction. */
  run(): Promise<void>;
}

export async function startHousekeeping(postgres: Postgres, query: Query): Promise<Housekeeping> {
  const { pglite, reserve } = postgres;
  const vacuum = createVacuum(query, reserve);
  let due = { at: performance.now() + EVERY_MS, bytes: postgres.writtenBytes + EVERY_BYTES };

  /** Leaves the log's current segment and at most one more. */
  async function trimLog(): Promise<void> {
    const FS = pglite.Module.FS as Files;
    const segments = (): string[] =>
      FS.readdir(LOG_FOLDER)
        .filter((name) => /^[\dA-F]{24}$/.test(name))
        .sort();
    const { rows } = await query('SELECT pg_walfile_name(pg_current_wal_insert_lsn()) AS current');
    const { current } = rows[0] as { current: string };
    if (segments().some((name) => name < current)) await query('CHECKPOINT');
    // Postgres never removes the empty ones that it has once put by, which can be a gigabyte.
    const unused = segments().filter((name) => name > current);
    for (const name of unused.slice(1)) FS.unlink(`${LOG_FOLDER}/${name}`);
    reserve.refill();
  }
  await trimLog();

  return {
    reusableBytes: vacuum.reusableBytes,
    get isDue() {
      return performance.now() >= due.at || postgres.writtenBytes >= due.bytes;
    },

    async run() {
      let isUnfinished = false;
      try {
        // A vacuum logs far less before a checkpoint than after, but it may need the room that one frees.
        if (reserve.missingBytes > 0) await trimLog();
        isUnfinished = await vacuum.run(ROUND_MS);
      } finally {
        await trimLog().finally(() => {
          const at = performance.now() + (isUnfinished ? 0 : EVERY_MS);
          due = { at, bytes: postgres.writtenBytes + EVERY_BYTES };
        });
      }
    },
  };
}
