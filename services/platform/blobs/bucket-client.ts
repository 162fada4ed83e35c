// Finds a bucket's region, makes the bucket if it is missing, and puts the store's refusals in words.
import { S3, type BucketLocationConstraint, type S3ServiceException } from '@aws-sdk/client-s3';
import { loadConfig, NODE_REGION_CONFIG_FILE_OPTIONS, NODE_REGION_CONFIG_OPTIONS } from '@smithy/core/config';
import { CodedError } from '../errors.js';
import { Outage } from '../outage.js';
import type { S3Config } from '../settings/cluster.js';

const FIRST_REGION = 'us-east-1';
/** A download holds its socket for as long as the caller takes to read it. */
const AGENT = { maxSockets: 500 };

type Failure = Partial<S3ServiceException>;

export function unavailable(error: unknown): never {
  const failure = error as Failure;
  // The SDK's word for a reply with no body, which is every reply to HEAD.
  if (failure.message === 'UnknownError')
    failure.message = `The store answered ${failure.$metadata?.httpStatusCode}`;
  throw new Outage('storage_unavailable', error);
}

export const unless =
  (...names: string[]) =>
  (error: Error): undefined =>
    names.includes(error.name) ? undefined : unavailable(error);

/** As the SDK finds it, but for its last resort of asking the machine's metadata service. */
const regionOfEnvironment = (): Promise<string> =>
  loadConfig({ ...NODE_REGION_CONFIG_OPTIONS, default: FIRST_REGION }, NODE_REGION_CONFIG_FILE_OPTIONS)();

const clientIn = (region: string, { endpoint, credentials }: S3Config): S3 =>
  new S3({
    endpoint,
    region,
    credentials,
    forcePathStyle: endpoint !== undefined,
    // Not every compatible store has Amazon's newer checksums. A file's name is its checksum here.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000, httpAgent: AGENT, httpsAgent: AGENT },
  });

async function create(client: S3, Bucket: string, region: string): Promise<void> {
  // Amazon refuses to be told its first region.
  const place =
    region === FIRST_REGION ? undefined : { LocationConstraint: region as BucketLocationConstraint };
  await client
    .createBucket({ Bucket, CreateBucketConfiguration: place })
    // Another process may be making it at this moment.
    .catch(unless('BucketAlreadyOwnedByYou', 'BucketAlreadyExists', 'OperationAborted'));
}

export async function connectToBucket(config: S3Config, foundIn?: string): Promise<S3> {
  const { bucket: Bucket, prefix: Prefix } = config;
  const region = foundIn ?? config.region ?? (await regionOfEnvironment());
  const client = clientIn(region, config);
  const failure = await client.headBucket({ Bucket }).then(
    () => undefined,
    (error: Failure) => error,
  );
  if (!failure) return client;
  if (failure.name === 'NotFound') return create(client, Bucket, region).then(() => client);

  const status = failure.$metadata?.httpStatusCode;
  const actual = failure.$response?.headers['x-amz-bucket-region'];
  if ((status === 301 || status === 400) && actual && actual !== region && !foundIn) {
    client.destroy();
    if (!config.region) return connectToBucket(config, actual);
    throw new CodedError(
      'invalid_configuration',
      `The bucket ${Bucket} is in ${actual}, not ${region}. Correct SMARTPERFETTO_S3_REGION, or unset it.`,
    );
  }
  // A listing needs the same right, and its refusal has a body that says why.
  if (status) await client.listObjectsV2({ Bucket, Prefix, MaxKeys: 1 }).catch(unavailable);
  return unavailable(failure);
}
