import type { Config } from '../config.js';
import { isForeignKeyViolation, type Database, type Scope, type Tx } from '../db/database.js';
import { Outage } from '../outage.js';
import type { Queue } from '../queue.js';
import { diskStore } from './disk-store.js';
import { removeIfOrphan, removeOrphans } from './orphans.js';
import { explainFullDisk, openStaging, type StagedBlob, type Staging } from './staging.js';
import { folderOf, nameOf, type BlobKey, type Store } from './store.js';
import { trackWriters } from './writers.js';

/** The news is the name of a file or of a tenant's folder. */
const REMOVED_TOPIC = 'blobs-removed';

/**
 * Files by tenant and SHA-256. Whatever refers to one does so by a foreign key to its row in `blobs`.
 * That row is also the lock: a file is put in place or removed only while its row is held.
 */
export interface Blobs extends Staging, Pick<Store, 'path' | 'read' | 'removeTenant' | 'copies'> {
  /** Stores staged bytes, in one transaction with `refer`, which writes the rows that refer to them. */
  keep<T>(scope: Scope, files: StagedBlob[], refer: (tx: Tx) => Promise<T>): Promise<T>;
  /** Removes a blob unless something, in any workspace, still refers to it. Returns whether it did. */
  release(scope: Scope, sha256: string): Promise<boolean>;
  /** Runs `work` with the file at its `path`. Only then is a stored one sure to be there; the engine does this itself. */
  withFile<T>(this: void, file: BlobKey & { path: string }, work: () => Promise<T>): Promise<T>;
  /** Removes old files that have no row, and returns how many. */
  removeOrphans(graceMs: number): Promise<number>;
}

export interface Storage {
  dataDir: string;
  staging: Staging;
  store: Store;
}

export async function openStorage({ dataDir, s3 }: Pick<Config, 'dataDir' | 's3'>): Promise<Storage> {
  const staging = await openStaging(dataDir);
  const store = s3
    ? await (await import('./s3-store.js')).openS3Store(s3, dataDir, staging)
    : diskStore(dataDir);
  return { dataDir, staging, store };
}

export function createBlobs(db: Database, queue: Queue, { dataDir, staging, store }: Storage): Blobs {
  const writers = trackWriters(db, dataDir);
  // A wake-up with no news means that some was lost, so every copy goes.
  queue.subscribe(REMOVED_TOPIC, (namePrefix = '') => store.copies?.forget(namePrefix));

  async function keep<T>(scope: Scope, files: StagedBlob[], refer: (tx: Tx) => Promise<T>): Promise<T> {
    if (files.length === 0) return db.scoped(scope, refer);
    // Locks are taken in one order, or two builds that share traces could wait for each other.
    const unique = [...new Map(files.map((file) => [file.sha256, file])).values()].sort((a, b) =>
      a.sha256 < b.sha256 ? -1 : 1,
    );
    for (const staged of unique) await store.prepare(scope.tenantId, staged);
    await writers.noteWrite();
    return db.scoped(scope, async (tx) => {
      await tx
        .insertInto('blobs')
        .values(unique.map(({ sha256, sizeBytes }) => ({ sha256, size_bytes: sizeBytes })))
        .onConflict((row) =>
          row
            .columns(['tenant_id', 'sha256'])
            .doUpdateSet((update) => ({ size_bytes: update.ref('excluded.size_bytes') })),
        )
        .execute();
      const result = await refer(tx);
      for (const staged of unique) await store.put(scope.tenantId, staged);
      return result;
    });
  }

  return {
    ...staging,
    copies: store.copies,
    path: (key) => store.path(key),
    read: (key, range) => store.read(key, range),
    withFile: (file, work) => (file.path === store.path(file) ? store.withFile(file, work) : work()),
    removeOrphans: async (graceMs) => removeOrphans(db, store, await writers.sharedUntil(graceMs), graceMs),

    keep: (scope, files, refer) =>
      keep(scope, files, refer).catch(async (error: unknown) => {
        // A refused upload must not take up room. What cannot be removed now, upkeep removes later.
        for (const { sha256 } of error instanceof Outage ? [] : files)
          await removeIfOrphan(db, store, { tenantId: scope.tenantId, sha256 }).catch(() => undefined);
        return explainFullDisk(error);
      }),

    async release(scope, sha256) {
      const key = { tenantId: scope.tenantId, sha256 };
      try {
        return await db.scoped(scope, async (tx) => {
          const row = await tx
            .deleteFrom('blobs')
            .where('sha256', '=', sha256)
            .returning('sha256')
            .executeTakeFirst();
          if (!row) return false;
          await store.remove(key);
          await queue.notify(tx, REMOVED_TOPIC, nameOf(key));
          return true;
        });
      } catch (error) {
        if (isForeignKeyViolation(error)) return false;
        throw error;
      }
    },

    async removeTenant(tenantId) {
      const place = await store.removeTenant(tenantId);
      await queue.publish(REMOVED_TOPIC, folderOf(tenantId));
      return place;
    },

    async assertWritable() {
      await Promise.all([staging.assertWritable(), store.assertReachable()]);
    },
  };
}
