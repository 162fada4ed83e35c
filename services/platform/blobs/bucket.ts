import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { paginateListObjectsV2, S3, type BucketLocationConstraint } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { Outage } from '../outage.js';
import type { S3Config } from '../settings/cluster.js';
import type { ByteRange } from './store.js';

/** An upload holds three parts in memory, and may have 10,000. */
const PART_BYTES = 8 << 20;
/** A download holds its socket for as long as the caller takes to read it. */
const AGENT = { maxSockets: 500 };

/** An S3-compatible bucket. No other module knows the SDK. Every failure of the store's is an Outage. */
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

function unavailable(error: unknown): never {
  throw new Outage('storage_unavailable', error);
}

const unless =
  (...names: string[]) =>
  (error: Error): undefined =>
    names.includes(error.name) ? undefined : unavailable(error);

export async function openBucket(config: S3Config): Promise<Bucket> {
  const { bucket: Bucket, prefix, endpoint, region, credentials } = config;
  const client = new S3({
    endpoint,
    region,
    credentials,
    forcePathStyle: endpoint !== undefined,
    // Not every compatible store has Amazon's newer checksums. A file's name is its checksum here.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000, httpAgent: AGENT, httpsAgent: AGENT },
  });
  const at = (name: string) => ({ Bucket, Key: prefix + name });

  if (!(await client.headBucket({ Bucket }).catch(unless('NotFound')))) {
    // Amazon refuses to be told its default region.
    const place =
      region === 'us-east-1' ? undefined : { LocationConstraint: region as BucketLocationConstraint };
    await client
      .createBucket({ Bucket, CreateBucketConfiguration: place })
      .catch(unless('BucketAlreadyOwnedByYou', 'BucketAlreadyExists'));
  }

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
