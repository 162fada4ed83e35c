// Which databases have stored files through this data folder, and when last. One start without DATABASE_URL is enough
// to put a second database on it, to which all the files of the first look like orphans.
import { mkdir, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from '../db/database.js';
import { writeDurably } from '../disk.js';
import { madeAt } from './privileged.js';

const FOLDER = 'writers';

export interface Writers {
  /** Call it after a file is written and before its row is. */
  noteWrite(): Promise<void>;
  /** The time up to which a file may be another database's. */
  sharedUntil(marginMs: number): Promise<Date>;
}

export function trackWriters(db: Database, dataDir: string): Writers {
  const folder = join(dataDir, FOLDER);
  let made: number | undefined;

  /** A database goes by the time it was made, which a restored backup keeps. */
  async function ownName(): Promise<number> {
    await mkdir(folder, { recursive: true });
    return (made ??= (await madeAt(db)).getTime());
  }

  return {
    noteWrite: async () => writeDurably(dataDir, join(FOLDER, String(await ownName())), ''),

    async sharedUntil(marginMs) {
      const own = await ownName();
      const others = (await readdir(folder)).filter((name) => name !== String(own));
      const lastWrites = await Promise.all(
        others.map(async (name) => (await stat(join(folder, name))).mtimeMs),
      );
      // The margin is for a bucket, whose clock is not ours.
      return new Date(
        Math.max(own, ...lastWrites.map((time) => (time > own ? Math.ceil(time) + marginMs : 0))),
      );
    },
  };
}
