// One deployment's life: embedded, moved to PostgreSQL and a bucket, kept up, backed up, restored and purged.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from '../support/command.js';
import { MODEL_KEY, startMockModel } from '../support/model.js';
import {
  ASYNC,
  BATCHES,
  fullyDrawnAfter,
  readEvents,
  runBatch,
  uploadAll,
  WORKSPACE,
} from '../support/runs.js';
import t from '../support/tap.js';
import { operatorOf, succeed, withNewKey } from '../support/teams.js';
import { deploy, filesIn, hashOf, total } from './deployment.js';
import { run, startPostgres, until } from './stores.js';

const { postgres, seaweed, folder, common, startServer, startWorker } = await deploy(t);
const TIMES = Array.from({ length: 12 }, (_, index) => 200 + index);
const contents = TIMES.map((ms) => fullyDrawnAfter(ms));
const CACHE_BYTES = 3 * contents[0].length + 100;
const settings = {
  ...seaweed.settings,
  SMARTPERFETTO_S3_PREFIX: 'tracehound',
  DATABASE_URL: await postgres.createDatabase('moved'),
  SMARTPERFETTO_BLOB_CACHE_BYTES: String(CACHE_BYTES),
};
const timesOf = async (client, { id }) =>
  (await client.get(`${BATCHES}/${id}`)).body.run.perTrace.map(
    ({ metrics }) => metrics.find(({ key }) => key === 'startup.fully_drawn_ms').value,
  );

const embedded = await startServer({});
const { token } = await withNewKey(embedded, operatorOf(embedded, 'acme'), { scopes: '*' });
const acme = (server) => server.as({ authorization: `Bearer ${token}` });
const ids = await uploadAll(acme(embedded), contents);
const bystander = await operatorOf(embedded, 'other').upload(contents[0], '启动.pftrace');
const model = await startMockModel(t);
const { provider } = await succeed(acme(embedded).post(`${WORKSPACE}/providers`, model.profile()));
let server, batch;

t.test(
  'move-data takes an embedded folder, with its unfinished runs, to PostgreSQL and the bucket',
  async (t) => {
    const move = (changes) =>
      run(process.execPath, [CLI, 'move-data', '--data-dir', embedded.dataDir], {
        env: { ...common, ...settings, ...changes },
      });
    await t.rejects(move(), /SMARTPERFETTO_SERVER_SECRET. Use the text of .*provider-secrets.key/);
    settings.SMARTPERFETTO_SERVER_SECRET = readFileSync(
      join(embedded.dataDir, 'provider-secrets.key'),
      'utf8',
    );
    await t.rejects(move(), /Another Tracehound process is using/);
    batch = await runBatch(acme(embedded), ids, { maxConcurrency: 1 }, ASYNC);
    const stream = `${BATCHES}/${batch.id}/stream`;
    const before = await readEvents(acme(embedded), stream, { isLast: ({ data }) => data?.finished === 1 });
    await embedded.stop();

    const { stdout, stderr } = await move({ SMARTPERFETTO_SERVER_SECRET: 'another'.repeat(5) });
    t.match(stdout, / 13 {2}traces\n[^]*13 files/);
    t.match(stderr, /secrets were encrypted with .*provider-secrets.key/);
    await t.rejects(move(), /was moved to PostgreSQL/);
    server = await startServer(settings);
    const events = await readEvents(acme(server), stream);
    t.strictSame(events.slice(0, before.length), before);
    t.ok(events.filter(({ event }) => event === 'run_started').length >= 2, 'the run was unfinished');
    t.strictSame(await timesOf(acme(server), batch), TIMES);
    const { trace } = (await operatorOf(server, 'other').get(`/api/traces/${bystander.id}`)).body;
    t.hasStrict(trace, {
      filename: '启动.pftrace',
      uploadedAt: bystander.uploadedAt,
      quality: bystander.quality,
    });
    t.equal((await acme(server).get(`/api/traces/${bystander.id}`)).status, 404);
    const moved = await succeed(acme(server).get(`${WORKSPACE}/providers/${provider.id}`));
    t.equal(moved.provider.connection.claudeApiKey, `****${MODEL_KEY.slice(-4)}`);
    const keysIn = (database) =>
      postgres.query(database, "SELECT count(*) FROM pg_constraint WHERE contype = 'f' AND convalidated");
    t.ok((await keysIn('moved'))[0].count > 10, 'the foreign keys are back');
  },
);

t.test('the local cache keeps to its bound', async (t) => {
  t.equal(filesIn(server, 'cache').length, 3);
  t.ok((await total([server], 'file_cache_bytes')) <= CACHE_BYTES);
});

t.test('a trace of several parts, and ranges of it', async (t) => {
  // One packet of 2^24 bytes, which holds only a field that the trace format does not have.
  const padding = Buffer.alloc(5 + 2 ** 24, 'padding');
  padding.set([0x0a, 0x80, 0x80, 0x80, 0x08, 0xfa, 0xff, 0x01, 0xf9, 0xff, 0xff, 0x07]);
  const content = Buffer.concat([fullyDrawnAfter(300), padding]);
  const { id } = await acme(server).upload(content);
  const file = (headers) => acme(server).get(`/api/traces/${id}/file`, { headers });
  t.equal(hashOf((await file()).body), hashOf(content));
  const { status, body } = await file({ range: 'bytes=8388600-8388620' });
  t.strictSame([status, body], [206, content.subarray(8388600, 8388621)]);
  t.strictSame(await acme(server).rows(id, 'SELECT 1'), [[1]], 'one larger than the cache is still analysed');
  await acme(server).delete(`/api/traces/${id}`);
});

t.test('a damaged file is refused, not analysed', async (t) => {
  const Key = (await seaweed.keys()).find((key) => key.endsWith(hashOf(contents[1])));
  await seaweed.client.putObject({ Bucket: 'traces', Key, Body: contents[2] });
  t.match((await acme(server).sql(ids[1], 'SELECT 1')).body, { code: 'unreadable_trace', error: /damaged/ });
  await seaweed.client.putObject({ Bucket: 'traces', Key, Body: contents[1] });
});

const replacement = await startPostgres();
t.teardown(replacement.remove);

/** Runs the shell block of the manual that mentions `program`. */
function followManual(program) {
  const manual = readFileSync(join(import.meta.dirname, '../../docs/topics/operations.md'), 'utf8');
  const blocks = [...manual.matchAll(/^```sh\n([^]*?)^```/gm)].map(([, commands]) => commands);
  return run('bash', ['-ec', blocks.find((commands) => commands.includes(program))], {
    cwd: folder,
    env: {
      ...seaweed.rcloneRemote,
      HOME: folder,
      PATH: `${dirname(postgres.program(program))}:${process.env.PATH}`,
      DATABASE_URL: settings.DATABASE_URL,
    },
  });
}

t.test("the manual's backup restores on a new PostgreSQL server and an emptied bucket", async (t) => {
  await followManual('pg_dump');
  await server.stop();
  const keys = await seaweed.keys();
  for (const Key of keys) await seaweed.client.deleteObject({ Bucket: 'traces', Key });
  t.strictSame([keys.length, await seaweed.keys()], [13, []]);
  settings.DATABASE_URL = await replacement.createDatabase('restored');
  await followManual('pg_restore');
  t.strictSame(await seaweed.keys(), keys);
  server = await startServer({ ...settings, SMARTPERFETTO_ORPHAN_GRACE_MS: '0' });
  t.strictSame(await timesOf(acme(server), batch), TIMES);
  t.strictSame((await acme(server).get(`/api/traces/${ids[3]}/file`)).body, contents[3]);
  t.equal((await runBatch(acme(server), [ids[3]], { skillId: 'scrolling_analysis' })).status, 'completed');
  t.equal((await acme(server).get(`/api/traces/${bystander.id}`)).status, 404);
});

/** A purge is also how a round of upkeep is asked for. */
async function purge(server, host, database, confirmTenantId) {
  const operator = operatorOf(server, confirmTenantId);
  await succeed(operator.post('/api/tenant/tombstone', { confirmTenantId }));
  await host.query(database, 'UPDATE tombstones SET purge_after = now()');
  await succeed(operator.post('/api/tenant/purge', { confirmTenantId }));
  await until('upkeep has removed orphans', () =>
    server.logs.some(({ msg }) => msg === 'orphaned files removed'),
  );
}

t.test(
  "a purge empties the tenant's part of the bucket, and upkeep removes files that have no row",
  async (t) => {
    const keys = await seaweed.keys();
    const acmes = keys.find((key) => key.endsWith(hashOf(contents[1]))).split('/')[2];
    const [others] = keys.filter((key) => !key.includes(acmes));
    const orphan = others.replace(/..\/\w{64}$/, `00/${'0'.repeat(64)}`);
    const foreign = orphan.replace('tracehound', 'staging');
    for (const Key of [orphan, foreign])
      await seaweed.client.putObject({ Bucket: 'traces', Key, Body: 'left' });
    await purge(server, replacement, 'restored', 'acme');
    t.strictSame(await seaweed.keys(), [foreign, others]);
    t.strictSame(filesIn(server, 'cache'), []);
  },
);

t.test(
  "a new database on an old folder removes its own orphans, and none of the old database's files",
  async (t) => {
    await server.stop();
    const before = filesIn(embedded, 'blobs');
    const fresh = await startServer({
      DATABASE_URL: await postgres.createDatabase('fresh'),
      SMARTPERFETTO_BACKEND_DATA_DIR: embedded.dataDir,
      SMARTPERFETTO_ORPHAN_GRACE_MS: '0',
    });
    const { sha256 } = await operatorOf(fresh, 'acme').upload(fullyDrawnAfter(400));
    const place = join(embedded.dataDir, 'blobs', hashOf('acme').slice(0, 32), sha256.slice(0, 2));
    const [theirs, orphan] = ['0', '1'].map((digit) => sha256.slice(0, 2).padEnd(64, digit));
    const writers = filesIn(embedded, 'writers').sort();
    t.equal(writers.length, 2, 'each database has noted its uploads');
    // What an upload leaves when the old database is started again, then what a crash of the new one leaves.
    writeFileSync(join(place, theirs), 'acknowledged');
    writeFileSync(join(embedded.dataDir, 'writers', writers[0]), '');
    await sleep(50);
    writeFileSync(join(place, orphan), 'left');
    await purge(fresh, postgres, 'fresh', 'passer-by');
    t.strictSame(filesIn(embedded, 'blobs').sort(), [...before, sha256, theirs].sort());
  },
);

t.test('settings that cannot work are refused by name', async (t) => {
  await Promise.all([
    t.rejects(startWorker({}), /needs the servers' DATABASE_URL/),
    t.rejects(startServer({ SMARTPERFETTO_RUN_JOBS: 'false' }), /No worker can reach/),
    t.rejects(
      startWorker({ ...settings, SMARTPERFETTO_S3_SECRET_ACCESS_KEY: 'wrong' }),
      /signature .* does not match .*SMARTPERFETTO_S3_ settings/,
    ),
  ]);
});
