import {
  demand,
  flag,
  httpUrl,
  integer,
  MAX_TIMER_MS,
  MIB,
  section,
  setting,
  size,
  text,
  type Values,
} from './kinds.js';

const MIN_TOKEN_LENGTH = 16;

const SETTINGS = {
  SMARTPERFETTO_S3_BUCKET: setting(
    text,
    undefined,
    'Keeps files in this bucket, which is created if it is missing. Unset, they are in the data folder.',
  ),
  SMARTPERFETTO_S3_PREFIX: setting(
    text,
    undefined,
    'A folder in the bucket. Deployments that share a bucket must each have their own.',
  ),
  SMARTPERFETTO_S3_ENDPOINT: setting(httpUrl, undefined, "The store's URL. Unset, it is Amazon S3."),
  SMARTPERFETTO_S3_REGION: setting(
    text,
    undefined,
    'The region that the bucket must be in. Unset, an existing bucket may be in any.',
    "`AWS_REGION`, the AWS profile's, or `us-east-1`",
  ),
  SMARTPERFETTO_S3_ACCESS_KEY_ID: setting(
    text,
    undefined,
    "Unset, the AWS SDK finds credentials as it usually does, such as the machine's role.",
  ),
  SMARTPERFETTO_S3_SECRET_ACCESS_KEY: setting(text, undefined, 'The secret of that access key.'),
  SMARTPERFETTO_BLOB_CACHE_BYTES: setting(
    size,
    10 * 1024 * MIB,
    "How much of the bucket each process keeps in the data folder for its engine. Traces in use don't leave it.",
    '10gb',
  ),
  SMARTPERFETTO_ORPHAN_GRACE_MS: setting(
    integer(0),
    86_400_000,
    'How old a stored file that the database does not know must be before it is removed.',
  ),
  SMARTPERFETTO_RUN_JOBS: setting(
    flag,
    true,
    'Whether a server also works on runs and upkeep. False leaves them to `tracehound worker`.',
  ),
  SMARTPERFETTO_WORKER_PORT: setting(
    integer(0, 65535),
    undefined,
    'Where a worker answers `/health`, `/ready` and `/metrics`. Unset, it listens on no port.',
  ),
  SMARTPERFETTO_DRAIN_DELAY_MS: setting(
    integer(0, MAX_TIMER_MS),
    0,
    'How long a server goes on taking requests after SIGTERM, while `/ready` tells the load balancer to stop sending them.',
  ),
  SMARTPERFETTO_METRICS_TOKEN: setting(
    text,
    undefined,
    `The bearer token that reads \`/metrics\`, of ${MIN_TOKEN_LENGTH} characters or more. Unset, nobody can.`,
  ),
};

export interface S3Config {
  bucket: string;
  /** Empty, or ends in a slash. */
  prefix: string;
  endpoint?: string;
  region?: string;
  credentials?: { accessKeyId: string; secretAccessKey: string };
  cacheBytes: number;
}

function s3Of(values: Values<typeof SETTINGS>): S3Config | undefined {
  const {
    SMARTPERFETTO_S3_BUCKET: bucket,
    SMARTPERFETTO_S3_ENDPOINT: endpoint,
    SMARTPERFETTO_S3_ACCESS_KEY_ID: accessKeyId,
    SMARTPERFETTO_S3_SECRET_ACCESS_KEY: secretAccessKey,
  } = values;
  demand(
    !accessKeyId === !secretAccessKey,
    'Set both SMARTPERFETTO_S3_ACCESS_KEY_ID and SMARTPERFETTO_S3_SECRET_ACCESS_KEY, or neither.',
  );
  demand(bucket ?? !(endpoint ?? accessKeyId), 'An S3 store needs SMARTPERFETTO_S3_BUCKET too.');
  if (!bucket) return undefined;
  const folders = values.SMARTPERFETTO_S3_PREFIX?.split('/').filter(Boolean) ?? [];
  return {
    bucket,
    prefix: folders.map((folder) => `${folder}/`).join(''),
    endpoint,
    region: values.SMARTPERFETTO_S3_REGION,
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    cacheBytes: values.SMARTPERFETTO_BLOB_CACHE_BYTES,
  };
}

export const cluster = section(SETTINGS, (values) => {
  const metricsToken = values.SMARTPERFETTO_METRICS_TOKEN;
  demand(
    !metricsToken || metricsToken.length >= MIN_TOKEN_LENGTH,
    `SMARTPERFETTO_METRICS_TOKEN must have ${MIN_TOKEN_LENGTH} characters or more.`,
  );
  return {
    s3: s3Of(values),
    cluster: {
      runsJobs: values.SMARTPERFETTO_RUN_JOBS,
      workerPort: values.SMARTPERFETTO_WORKER_PORT,
      drainDelayMs: values.SMARTPERFETTO_DRAIN_DELAY_MS,
      orphanGraceMs: values.SMARTPERFETTO_ORPHAN_GRACE_MS,
      metricsToken,
    },
  };
});
