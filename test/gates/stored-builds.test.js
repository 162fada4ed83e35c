// Builds, runs and quotas: what is stored is stored whole, counts, and stays while it is needed.
import { request } from 'node:http';
import { benchmarkData, BUILDS, GATES, runGate, tryBuild, uploadBuild } from './support/gates.js';
import { folderOf } from './support/planted.js';
import { claudeLog, importRun, REPLAY, say, tryImport } from './support/replay.js';
import { ASYNC, BATCHES, fullyDrawnAfter, runBatch, uploadAll, WORKSPACE } from './support/runs.js';
import { serverStarter, startServer } from './support/server.js';
import t from './support/tap.js';
import {
  eventually,
  inDatabase,
  OPERATOR_KEY,
  operatorOf,
  refusal,
  succeed,
  withNewKey,
  WORKSPACES,
} from './support/teams.js';
import { openViewer } from './support/viewer.js';

const server = await startServer(t, { SMARTPERFETTO_API_KEY: OPERATOR_KEY });
const traced = (ms) => folderOf(4, (index) => fullyDrawnAfter(ms + index));
const launches = (ms, fields) =>
  benchmarkData({ timeToInitialDisplayMs: [0, 1, 2, 3, 4].map((by) => ms + by) }, fields);
const setPolicy = (client, policies) =>
  succeed(client.patch(`${WORKSPACES}/default-workspace/policies`, policies));
const traceCount = async (client) => (await succeed(client.get('/api/traces?limit=200'))).traces.length;
const traceIdsOf = (build) => build.benchmarks[0].iterations.map(({ traceId }) => traceId);
const againstMain = (client, build) =>
  runGate(client, { baseline: { branch: 'main' }, candidate: { buildId: build.id } });

t.test("retention takes a branch's traces, and leaves its level and trend", async (t) => {
  const client = operatorOf(server, 'history');
  const good = await uploadBuild(client, traced(200), { branch: 'main' });
  await uploadBuild(client, launches(200), { branch: 'busy' });
  await inDatabase(
    server,
    `INSERT INTO builds (tenant_id, workspace_id, id, user_id, commit, branch, devices, request_hash, body)
     SELECT tenant_id, workspace_id, id || '-' || copy, user_id, commit, branch, devices, request_hash, body
     FROM builds, generate_series(1, 502) AS copy WHERE branch = 'busy'`,
  );
  for (const table of ['builds', 'traces'])
    await inDatabase(
      server,
      `UPDATE ${table} SET created_at = created_at - interval '9 days' WHERE tenant_id = 'history'`,
    );
  await setPolicy(client, { retentionPolicy: { defaultRetentionDays: 7 } });
  await eventually(async () => (await traceCount(client)) === 0);

  t.strictSame(await inDatabase(server, `SELECT count(*) FROM builds WHERE branch = 'busy'`), [
    { count: 500 },
  ]);
  t.equal((await againstMain(client, await uploadBuild(client, traced(300)))).verdict, 'fail');
  const { trend } = await succeed(
    client.get(`${WORKSPACE}/trends?branch=main&benchmark=cold&metric=timeToFullDisplayMs`),
  );
  t.strictSame(
    trend.series[0].points.map(({ buildId, median }) => [buildId, median]),
    [[good.id, 201.5]],
  );
});

t.test('a run holds what it uses, in local mode too', async (t) => {
  const idle = await startServer(t, { SMARTPERFETTO_RUN_JOBS: 'false' });
  const baseline = await uploadBuild(idle, traced(200), { branch: 'main' });
  const candidate = await uploadBuild(idle, traced(300));
  const [loose, mentioned] = await uploadAll(idle, [fullyDrawnAfter(400), fullyDrawnAfter(401)]);
  const { gate } = await succeed(
    idle.post(GATES, { baseline: { branch: 'main' }, candidate: { buildId: candidate.id } }, ASYNC),
  );
  const params = { package: mentioned };
  const { run } = await succeed(
    idle.post(BATCHES, { skillId: 'startup_analysis', traceIds: [loose], params }, ASYNC),
  );

  const held = [baseline, candidate].flatMap((build) => [
    `/api/traces/${traceIdsOf(build)[3]}`,
    `${BUILDS}/${build.id}`,
  ]);
  for (const path of [...held, `/api/traces/${loose}`])
    t.equal(await refusal(idle.delete(path)), '409 trace_in_use', path);
  t.equal((await idle.delete(`/api/traces/${mentioned}`)).status, 200, 'an id in a parameter holds nothing');
  t.equal(await traceCount(idle), 9);

  for (const path of [`${GATES}/${gate.id}`, `${BATCHES}/${run.id}`])
    await succeed(idle.post(`${path}/cancel`));
  for (const path of [...held, `/api/traces/${loose}`]) await succeed(idle.delete(path));
  t.strictSame([await traceCount(idle), idle.stores.files()], [0, []]);
});

t.test('a build is deleted whole or not at all', async (t) => {
  const client = operatorOf(server, 'deleting');
  const build = await uploadBuild(client, traced(200));
  await openViewer(client, traceIdsOf(build)[3], {});
  t.strictSame(
    [await refusal(client.delete(`${BUILDS}/${build.id}`)), await traceCount(client)],
    ['409 trace_in_use', 4],
  );
  await eventually(async () => (await client.delete(`${BUILDS}/${build.id}`)).status === 200);
  t.equal(await traceCount(client), 0);
});

t.test('a build whose server is killed leaves nothing', async (t) => {
  const start = await serverStarter(t);
  const doomed = await start();
  const upload = request(doomed.url + BUILDS, {
    method: 'POST',
    headers: { 'content-type': 'multipart/form-data; boundary=cut' },
  });
  upload.on('error', () => {});
  for (const [name, content] of Object.entries(traced(200))) {
    upload.write(`--cut\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n`);
    upload.write(Buffer.concat([content, Buffer.from('\r\n')]));
  }
  await eventually(() => start.stores.files().length === 4);
  await doomed.stop('SIGKILL');
  // Where another process may share the folder, scratch files are left for an hour.
  const scratch = start.stores.settings.DATABASE_URL ? start.stores.files() : [];
  t.strictSame([await traceCount(await start()), start.stores.files()], [0, scratch]);
});

t.test('a repeated build costs nothing', async (t) => {
  const client = operatorOf(server, 'repeating');
  const send = (key) => tryBuild(client, traced(200), {}, { 'idempotency-key': key });
  const replies = await Promise.all([send('job'), send('job'), send('job')]);
  await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: 1 } });
  replies.push(await send('job'));
  t.strictSame(
    replies.map(({ status, body }) => [status, body.build.id]),
    Array(4).fill([201, replies[0].body.build.id]),
  );
  t.equal(await refusal(send('another job')), '409 WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED');
  t.equal(await traceCount(client), 4);
});

t.test('a build is refused at the first trace that does not fit', async (t) => {
  const client = operatorOf(server, 'cramped');
  const files = traced(200);
  const [first, second] = Object.values(files).map(({ length }) => length);
  await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: first } });
  t.equal((await tryBuild(client, files)).body.details.requestedBytes, first + second);
});

t.test("builds are listed by device, and an administrator can free another's import", async (t) => {
  const admin = operatorOf(server, 'tidying');
  const pixel = await uploadBuild(admin, launches(200, { device: 'pixel' }));
  await uploadBuild(admin, launches(200, { device: 'tablet' }));
  const { builds } = await succeed(admin.get(`${BUILDS}?device=${encodeURIComponent(pixel.device.name)}`));
  t.strictSame(builds, [pixel]);

  const [owner, colleague] = [await withNewKey(server, admin), await withNewKey(server, admin)];
  const path = `${REPLAY}/imports/${await importRun(owner, claudeLog([say('a')]))}`;
  t.strictSame([(await colleague.delete(path)).status, (await admin.delete(path)).status], [404, 204]);
});

t.test('text that no database can hold is cleaned as it enters', async (t) => {
  const client = operatorOf(server, 'cleaning');
  const odd = (ms) => launches(ms, { device: 'pix\0el\ud800', name: 'co\0ld' });
  const build = await uploadBuild(client, odd(200), { branch: 'main' });
  t.strictSame(
    [build.device.name, build.benchmarks[0].name],
    ['google pixel\uFFFD, Android 14', 'StartupBenchmark.cold'],
  );
  t.equal((await againstMain(client, await uploadBuild(client, odd(300)))).verdict, 'fail');
});

t.test('everything that is stored counts toward the quota', async (t) => {
  const client = operatorOf(server, 'storage');
  const note = 'x'.repeat(3000);
  const key = { appId: 'a', deviceId: 'd', buildId: 'b', cuj: 'c' };
  const STORING = {
    build: () => tryBuild(client, benchmarkData({ timeToInitialDisplayMs: Array(100).fill(200) })),
    log: () => tryImport(client, claudeLog([say(note)])),
    baseline: () =>
      client.post('/api/baselines', { baselineId: 'b', status: 'draft', key, curatorNote: note }),
    case: () => client.post('/api/cases', { caseId: 'c', status: 'draft', title: note }),
  };
  await client.upload(fullyDrawnAfter(200));
  const used = async () => (await client.tryUpload(fullyDrawnAfter(200))).body.details.currentBytes;
  for (const [kind, store] of Object.entries(STORING)) {
    await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: 1 } });
    const before = await used();
    t.strictSame(
      [await refusal(store()), await used()],
      ['409 WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED', before],
      kind,
    );
    await setPolicy(client, { quotaPolicy: {} });
    await succeed(store());
    await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: 1 } });
    t.ok((await used()) > before + note.length, kind);
  }
});

t.test('and every run', async (t) => {
  const client = operatorOf(server, 'counting');
  const batch = await runBatch(client, await uploadAll(client, [fullyDrawnAfter(200), fullyDrawnAfter(210)]));
  await setPolicy(client, { quotaPolicy: { monthlyRunLimit: 2 } });
  const lines = [say('first'), say('second')];
  await succeed(tryImport(client, claudeLog(lines, 'known')));
  t.equal(
    (await succeed(tryImport(client, claudeLog([...lines, say('third')], 'known')))).added_records,
    1,
    'a log may grow',
  );

  const oneKnownLine = claudeLog(lines.slice(0, 1), 'known');
  const REFUSED = {
    'another session': () => tryImport(client, oneKnownLine + claudeLog([say('other')])),
    'another log under the same id': () => tryImport(client, claudeLog([lines[0], say('other')], 'known')),
    comparison: () => client.post(`${BATCHES}/${batch.id}/comparisons`, {}),
  };
  for (const [kind, start] of Object.entries(REFUSED))
    t.equal(await refusal(start()), '402 MONTHLY_RUN_QUOTA_EXCEEDED', kind);
});
