import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, writeDurably } from '../../disk.js';
import { CodedError } from '../../errors.js';
import { lockFolder } from '../folder-lock.js';

/** That of the PGlite in package.json, which is pinned: no other major version can read what this one wrote. */
export const POSTGRES_MAJOR = '19';
const MOVED = 'moved-to-postgresql';

export const databaseIn = (dataDir: string): string => join(dataDir, 'database');

export const hasDatabase = (dataDir: string): boolean =>
  existsSync(databaseIn(dataDir)) && readdirSync(databaseIn(dataDir)).length > 0;

/** From now on nothing opens the embedded database, whose rows are out of date and whose files are another's. */
export const markAsMoved = (dataDir: string): Promise<void> => writeDurably(dataDir, MOVED, '');

function refuseIfMoved(dataDir: string): void {
  const marker = join(dataDir, MOVED);
  if (!existsSync(marker)) return;
  throw new CodedError(
    'invalid_configuration',
    `The data in ${dataDir} was moved to PostgreSQL. Set DATABASE_URL to that database. To go back to the embedded one, as it was before the move, stop every process that uses PostgreSQL and delete ${marker}.`,
  );
}

function requireReadableVersion(folder: string): void {
  const file = join(folder, 'PG_VERSION');
  const major = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (major === POSTGRES_MAJOR) return;
  throw new CodedError(
    'invalid_configuration',
    /^[\d.]+$/.test(major)
      ? `${folder} was written by PostgreSQL ${major}, and this Tracehound embeds PostgreSQL ${POSTGRES_MAJOR}. Open it with the release that wrote it, whose "tracehound move-data" takes it to a PostgreSQL server.`
      : `${folder} is damaged: its PG_VERSION names no version. Restore a backup, or move that folder away to start with an empty database.`,
  );
}

/** Locks a data folder whose database may be opened, and returns the release. Two processes would silently lose commits. */
export async function claimDataFolder(dataDir: string): Promise<() => void> {
  await makeFolder(dataDir);
  const unlock = lockFolder(dataDir);
  try {
    refuseIfMoved(dataDir);
    if (hasDatabase(dataDir)) requireReadableVersion(databaseIn(dataDir));
    return unlock;
  } catch (error) {
    unlock();
    throw error;
  }
}
