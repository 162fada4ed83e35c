import pMap from 'p-map';
import { openStorage } from '../blobs/blobs.js';
import { diskStore } from '../blobs/disk-store.js';
import type { Config } from '../config.js';
import { openDatabase, type Database } from '../db/database.js';
import { hasDatabase, markAsMoved } from '../db/embedded/folder.js';
import { CodedError } from '../errors.js';
import type { Logger } from '../logger.js';
import { startQueue } from '../queue.js';
import { allBlobs, copyRows, requireUnused } from './privileged.js';

const FILES_AT_ONCE = 4;

export interface Moved {
  rowsByTable: Map<string, number>;
  /** Undefined if there is no bucket, and the files stay where they are. */
  files?: { copied: number; missing: string[] };
}

async function copyFiles(source: Database, config: Config): Promise<Moved['files']> {
  const folder = diskStore(config.dataDir);
  const { store } = await openStorage(config);
  const keys = await allBlobs(source);
  const missing: string[] = [];
  const copy = (key: (typeof keys)[number]): Promise<void> =>
    store
      .prepare(key.tenantId, { sha256: key.sha256, path: folder.path(key) })
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error;
        missing.push(folder.path(key));
      });
  await pMap(keys, copy, { concurrency: FILES_AT_ONCE }).finally(() => store.close());
  return { copied: keys.length - missing.length, missing };
}

/** Copies a data folder into PostgreSQL and the bucket. The rows come last and together, so a failed move can be repeated. */
export async function moveData(config: Config, log: Logger): Promise<Moved> {
  const { dataDir, databaseUrl, s3 } = config;
  if (!databaseUrl)
    throw new CodedError('invalid_configuration', 'Set DATABASE_URL to the database to move into.');
  if (!hasDatabase(dataDir))
    throw new CodedError('invalid_configuration', `${dataDir} has no embedded database. Check --data-dir.`);
  const source = await openDatabase({ ...config, databaseUrl: undefined }, log);
  let target: Database | undefined;
  try {
    target = await openDatabase(config, log);
    await requireUnused(target);
    // This makes the queue's tables, which unfinished runs need.
    await (await startQueue(target, log)).close();
    const files = s3 && (await copyFiles(source, config));
    // Marked first, so that at no moment can both databases serve.
    return { rowsByTable: await copyRows(source, target, () => markAsMoved(dataDir)), files };
  } finally {
    await target?.close();
    await source.close();
  }
}
