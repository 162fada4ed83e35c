import pMap from 'p-map';
import { CodedError } from '../errors.js';
import { Outage } from '../outage.js';
import type { S3Config } from '../settings/cluster.js';
import { openBucket } from './bucket.js';
import { openFileCache } from './file-cache.js';
import type { StagedBlob, Staging } from './staging.js';
import { folderOf, hashIn, nameOf, type BlobKey, type Store } from './store.js';

const REMOVALS_AT_ONCE = 16;

/** Files in a bucket. The engine reads only local files, so it is given copies. */
export async function openS3Store(config: S3Config, dataDir: string, staging: Staging): Promise<Store> {
  const bucket = await openBucket(config);
  const cache = await openFileCache(dataDir, config.cacheBytes);

  const upload: Store['prepare'] = async (tenantId, { sha256, path }) => {
    const name = nameOf({ tenantId, sha256 });
    if (!(await bucket.has(name))) await bucket.upload(name, path);
  };

  async function download(key: BlobKey): Promise<StagedBlob> {
    const content = await bucket.download(nameOf(key));
    if (!content) throw new CodedError('trace_not_found', 'The trace was deleted before it could be read.');
    const staged = await staging.stage(content).catch((error: unknown) => {
      content.destroy();
      throw error instanceof CodedError ? error : new Outage('storage_unavailable', error);
    });
    if (staged.sha256 === key.sha256) return staged;
    await staged.discard();
    throw new CodedError(
      'unreadable_trace',
      "The store's file of this trace is damaged. Restore it from a backup, or delete the trace and upload it again.",
    );
  }

  return {
    prepare: upload,
    copies: cache,
    path: (key) => cache.path(nameOf(key)),
    withFile: (key, work) => cache.use(nameOf(key), () => download(key), work),

    async put(tenantId, staged) {
      // Asked again under the lock: a deletion of the same bytes may have come since `prepare`.
      await upload(tenantId, staged);
      cache.adopt(nameOf({ tenantId, sha256: staged.sha256 }), staged);
    },

    async read(key, range) {
      const content = await bucket.download(nameOf(key), range);
      if (content) return content;
      throw Object.assign(new Error(`The bucket has no ${nameOf(key)}.`), { code: 'ENOENT' });
    },

    async *list(tenantId) {
      for await (const { name, modifiedAt } of bucket.list(folderOf(tenantId))) {
        const sha256 = hashIn(name);
        if (sha256) yield { sha256, modifiedAt };
      }
    },

    async remove(key) {
      cache.forget(nameOf(key));
      await bucket.remove(nameOf(key));
    },

    async removeTenant(tenantId) {
      const folder = folderOf(tenantId);
      cache.forget(folder);
      await pMap(bucket.list(folder), ({ name }) => bucket.remove(name), { concurrency: REMOVALS_AT_ONCE });
      return config.prefix + folder;
    },

    assertReachable: () => bucket.assertReachable(),

    async close() {
      bucket.close();
      await cache.close();
    },
  };
}
