import { isForeignKeyViolation, type Database, type Scope, type Tx } from '../db/index.js';
import type { DiskStore, StagedBlob } from './disk-store.js';

export type { ByteRange, StagedBlob } from './disk-store.js';

/**
 * Files by tenant and SHA-256. Whatever refers to one does so by a foreign key to its row in `blobs`.
 * That row is also the lock: a file is put in place or removed only while its row is held.
 */
export interface Blobs extends Pick<
  DiskStore,
  'stage' | 'requireSpace' | 'path' | 'read' | 'removeTenant' | 'assertWritable'
> {
  /** Stores staged bytes, in one transaction with `refer`, which writes the row that refers to them. */
  keep<T>(scope: Scope, staged: StagedBlob, refer: (tx: Tx) => Promise<T>): Promise<T>;
  /** Removes a blob unless something, in any workspace, still refers to it. Returns whether it did. */
  release(scope: Scope, sha256: string): Promise<boolean>;
}

export function createBlobs(db: Database, store: DiskStore): Blobs {
  return {
    ...store,

    async keep(scope, staged, refer) {
      await store.prepare(scope.tenantId, staged);
      return db.scoped(scope, async (tx) => {
        await tx
          .insertInto('blobs')
          .values({ sha256: staged.sha256, size_bytes: staged.sizeBytes })
          .onConflict((row) =>
            row.columns(['tenant_id', 'sha256']).doUpdateSet({ size_bytes: staged.sizeBytes }),
          )
          .execute();
        const result = await refer(tx);
        await store.put(scope.tenantId, staged);
        return result;
      });
    },

    async release(scope, sha256) {
      try {
        return await db.scoped(scope, async (tx) => {
          const row = await tx
            .deleteFrom('blobs')
            .where('sha256', '=', sha256)
            .returning('sha256')
            .executeTakeFirst();
          if (row) await store.remove({ tenantId: scope.tenantId, sha256 });
          return row !== undefined;
        });
      } catch (error) {
        if (isForeignKeyViolation(error)) return false;
        throw error;
      }
    },
  };
}
