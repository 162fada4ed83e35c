// A stand-in for Amazon S3's regions: it reads the region from a request's signature, and sends no body for HEAD.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openBucket } from '../../dist/services/platform/blobs/bucket.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import t from '../support/tap.js';

/** A region that an account must opt in to refuses a bucket of another with 400, and the rest redirect. */
const OPT_IN = 'af-south-1';
const regionByBucket = new Map([['existing', 'eu-west-1']]);

async function answer(request) {
  const [, key, region] = /Credential=(\w+)\/\d+\/([\w-]+)\//.exec(request.headers.authorization);
  const [, bucket, object] = request.url.split('?')[0].split('/');
  const home = regionByBucket.get(bucket);
  if (home && home !== region)
    return region === OPT_IN
      ? [400, 'IllegalLocationConstraintException', home]
      : [301, 'PermanentRedirect', home];
  if (key !== 'known' || object === 'forbidden') return [403, 'InvalidAccessKeyId', home];
  if (request.method !== 'PUT') return home ? [200] : [404, 'NoSuchBucket'];
  const [, place] = /<LocationConstraint>(.*?)</.exec(await text(request)) ?? [];
  if (place !== (region === 'us-east-1' ? undefined : region)) return [400, 'InvalidLocationConstraint'];
  regionByBucket.set(bucket, region);
  return [200];
}

const amazon = createServer(async (request, response) => {
  const [status, code, home] = await answer(request);
  response.writeHead(status, home && { 'x-amz-bucket-region': home });
  response.end(code && `<Error><Code>${code}</Code><Message>Refused as ${code}</Message></Error>`);
});
await once(amazon.listen(0, '127.0.0.1'), 'listening');
t.teardown(() => amazon.close());
const folder = t.testdir({ config: '[profile asia]\nregion = ap-south-1\n' });

async function open(name, { AWS_REGION = '', AWS_PROFILE = '', ...settings } = {}) {
  const before = process.env;
  // Nothing but these, so that the SDK sees nothing of the machine's own.
  process.env = {
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: join(folder, 'config'),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, 'none'),
    ...(AWS_REGION && { AWS_REGION }),
    AWS_PROFILE,
  };
  try {
    const { s3 } = loadConfig({
      SMARTPERFETTO_SERVER_SECRET: 's'.repeat(32),
      SMARTPERFETTO_S3_ENDPOINT: `http://127.0.0.1:${amazon.address().port}`,
      SMARTPERFETTO_S3_BUCKET: name,
      SMARTPERFETTO_S3_ACCESS_KEY_ID: 'known',
      SMARTPERFETTO_S3_SECRET_ACCESS_KEY: 'secret',
      ...settings,
    });
    const bucket = await openBucket(s3);
    t.teardown(bucket.close);
    await bucket.assertReachable();
    return bucket;
  } finally {
    process.env = before;
  }
}

t.test("a new bucket goes in our setting's region, AWS_REGION, the profile's or us-east-1", async (t) => {
  const AWS_PROFILE = 'asia';
  for (const [expected, settings] of Object.entries({
    'sa-east-1': { SMARTPERFETTO_S3_REGION: 'sa-east-1', AWS_REGION: 'eu-north-1', AWS_PROFILE },
    'eu-north-1': { AWS_REGION: 'eu-north-1', AWS_PROFILE },
    'ap-south-1': { AWS_PROFILE },
    'us-east-1': {},
  })) {
    await open(`in-${expected}`, settings);
    t.equal(regionByBucket.get(`in-${expected}`), expected);
  }
});

t.test('an existing bucket is found in its own region, unless our setting names another', async (t) => {
  for (const AWS_REGION of ['', 'us-west-2', OPT_IN])
    t.equal(await (await open('existing', { AWS_REGION })).has('file'), true);
  for (const region of ['us-east-1', OPT_IN]) {
    await t.rejects(open('existing', { SMARTPERFETTO_S3_REGION: region }), {
      code: 'invalid_configuration',
      message: `is in eu-west-1, not ${region}. Correct SMARTPERFETTO_S3_REGION`,
    });
  }
});

t.test('a refusal with no body is still put in words', async (t) => {
  const causeOf = (promise) => promise.catch(({ cause }) => cause.message);
  t.equal(
    await causeOf(open('existing', { SMARTPERFETTO_S3_ACCESS_KEY_ID: 'revoked' })),
    'Refused as InvalidAccessKeyId',
  );
  t.equal(await causeOf((await open('existing')).has('forbidden')), 'The store answered 403');
});
