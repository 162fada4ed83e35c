// A build is stored whole or not at all.
import { request } from 'node:http';
import { againstMain, launchesAround, traceCount, traced, traceIdsOf } from '../support/builds.js';
import { BUILDS, tryBuild, uploadBuild } from '../support/gates.js';
import { claudeLog, importRun, REPLAY, say } from '../support/replay.js';
import { serverStarter } from '../support/server.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, operatorOf, refusal, setPolicy, succeed, withNewKey } from '../support/teams.js';
import { openViewer } from '../support/viewer.js';

const server = await teamServer();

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
  t.strictSame([await traceCount(await start.here()), start.stores.files()], [0, scratch]);
});

t.test('a repeated build costs nothing', async (t) => {
  const client = operatorOf(server, 'repeating');
  const send = (key) => tryBuild(client, traced(200), { commit: 'abc' }, { 'idempotency-key': key });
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

t.test("builds are listed by device, and an administrator can free another's import", async (t) => {
  const admin = operatorOf(server, 'tidying');
  const pixel = await uploadBuild(admin, launchesAround(200, { device: 'pixel' }));
  await uploadBuild(admin, launchesAround(200, { device: 'tablet' }));
  const { builds } = await succeed(admin.get(`${BUILDS}?device=${encodeURIComponent(pixel.device.name)}`));
  t.strictSame(builds, [pixel]);

  const [owner, colleague] = [await withNewKey(server, admin), await withNewKey(server, admin)];
  const path = `${REPLAY}/imports/${await importRun(owner, claudeLog([say('a')]))}`;
  t.strictSame([(await colleague.delete(path)).status, (await admin.delete(path)).status], [404, 204]);
});

t.test('text that no database can hold is cleaned as it enters', async (t) => {
  const client = operatorOf(server, 'cleaning');
  const odd = (ms) => launchesAround(ms, { device: 'pix\0el\ud800', name: 'co\0ld' });
  const build = await uploadBuild(client, odd(200), { branch: 'main' });
  t.strictSame(
    [build.device.name, build.benchmarks[0].name],
    ['google pixel\uFFFD, Android 14', 'StartupBenchmark.cold'],
  );
  t.equal((await againstMain(client, await uploadBuild(client, odd(300)))).verdict, 'fail');
});
