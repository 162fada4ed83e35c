import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { S3Config } from '../settings/cluster.js';
import { connectToBucket, unavailable, unless } from './bucket-client.js';
import type { ByteRange } from './store.js';

/** An upload holds three parts in memory, and may have 10,000. */
const PART_BYTES = 8 << 20;

/** An S3-compatible bucket. Only this module and its client know the SDK. Every failure of the store's is an Outage. */
export interface Bucket {
  has(name: string): Promise<boolean>;
  upload(name: string, path: string): Promise<void>;
  /** Undefined if there is no such object. */
  download(name: string, range?: ByteRange): Promise<Readable | undefined>;
  list(folder: string): AsyncIterable<{ name: string; modifiedAt: Date }>;
  remove(name: string): Promise<void>;
  assertReachable(): Promise<void>;
  close(): void;
}

export async function openBucket(config: S3Config): Promise<Bucket> {
  const { bucket: Bucket, prefix } = config;
  const client = await connectToBucket(config);
  const at = (name: string) => ({ Bucket, Key: prefix + name });

  return {
    has: async (name) => (await client.headObject(at(name)).catch(unless('NotFound'))) !== undefined,

    async upload(name, path) {
      const Body = (await open(path)).createReadStream();
      await new Upload({ client, params: { ...at(name), Body }, partSize: PART_BYTES, queueSize: 2 })
        .done()
        .catch(unavailable)
        .finally(() => Body.destroy());
    },

    async download(name, range) {
      const Range = range && `bytes=${range.start}-${range.end}`;
      const object = await client.getObject({ ...at(name), Range }).catch(unless('NoSuchKey'));
      return object?.Body as Readable | undefined;
    },

    async *list(folder) {
      try {
        for await (const page of paginateListObjectsV2(
          { client },
          { Bucket, Prefix: `${prefix}${folder}/` },
        )) {
          for (const { Key = '', LastModified = new Date() } of page.Contents ?? [])
            yield { name: Key.slice(prefix.length), modifiedAt: LastModified };
        }
      } catch (error) {
        unavailable(error);
      }
    },

    remove: async (name) => void (await client.deleteObject(at(name)).catch(unless('NoSuchKey'))),
    assertReachable: async () => void (await client.headBucket({ Bucket }).catch(unavailable)),
    close: () => client.destroy(),
  };
}
