import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../cluster/stores.js';
import { BUILDS, tryBuild, uploadBuild } from '../support/gates.js';
import { fullyDrawnAfter } from '../support/runs.js';
import t from '../support/tap.js';
import { KEYS, operatorOf, refusal, succeed, withNewKey } from '../support/teams.js';
import { buildOf, MIB, mibIn, mountDisk } from './disk.js';

const FULL = '507 insufficient_storage';
const disk = await mountDisk(t, 256);
let server = await disk.start();
const acme = () => operatorOf(server, 'acme');
const mibOf = (...names) => mibIn(join(disk.dataDir, ...names));
const stops = () => server.logs.filter(({ level }) => level >= 40).filter(({ msg }) => /database/.test(msg));

t.test('the size of the tables and the log follows the live data', async (t) => {
  const before = await mibOf('database', 'base');
  const files = buildOf(6);
  let kept = await uploadBuild(acme(), files);
  for (let round = 0; round < 14; round++) {
    const next = await uploadBuild(acme(), files);
    await succeed(acme().delete(`${BUILDS}/${kept.id}`));
    kept = next;
  }
  await succeed(acme().delete(`${BUILDS}/${kept.id}`));
  await until('the tables shrink', async () => (await mibOf('database', 'base')) <= before + 3);
  await until('the log does', async () => (await mibOf('database', 'pg_wal')) <= 33);
  t.strictSame(stops(), []);
});

t.test('a disk that builds have filled takes another once the oldest is deleted', async (t) => {
  const undo = await disk.fill(60);
  const files = buildOf(6);
  const ids = [];
  let reply;
  while (ids.length < 20 && (reply = await tryBuild(acme(), files)).status === 201)
    ids.push(reply.body.build.id);
  t.equal(await refusal(reply), FULL);
  t.ok(ids.length >= 3, `${ids.length} fitted`);
  await succeed(acme().delete(`${BUILDS}/${ids.shift()}`));
  ids.push(await until('there is room', async () => (await tryBuild(acme(), files)).body.build?.id));
  for (const id of ids) await succeed(acme().delete(`${BUILDS}/${id}`));
  t.strictSame(stops(), []);
  undo();
});

t.test('uploads of unknown length leave the database its room', async (t) => {
  const undo = await disk.fill(30);
  const head = '--b\r\ncontent-disposition: form-data; name="file"; filename="t"\r\n\r\n';
  const send = () =>
    acme().request('POST', '/api/traces/upload', {
      headers: { 'content-type': 'multipart/form-data; boundary=b' },
      body: new Blob([head, randomBytes(20 * MIB), '\r\n--b--\r\n']).stream(),
      duplex: 'half',
    });
  let least = Infinity;
  const watch = setInterval(() => (least = Math.min(least, disk.freeMib())), 1);
  const refusals = await Promise.all([send(), send(), send()].map(refusal)).finally(() =>
    clearInterval(watch),
  );
  t.strictSame(refusals, [FULL, FULL, FULL]);
  t.ok(least > 8, `${least} MiB stayed free`);
  t.strictSame(readdirSync(join(disk.dataDir, 'incoming')), []);
  undo();
});

for (const mibLeft of [6, 0]) {
  t.test(`with ${mibLeft} MiB left by another program, reading, deleting and restarting go on`, async (t) => {
    const content = fullyDrawnAfter(200 + mibLeft);
    const trace = await acme().upload(content);
    const builds = [await uploadBuild(acme(), buildOf(12)), await uploadBuild(acme(), buildOf(6))];
    const { headers, apiKey } = await withNewKey(server, acme(), { scopes: '*' });
    // After a checkpoint, deleting logs every page again.
    t.equal(await server.stop(), 0);
    server = await disk.start();
    const undo = await disk.fill(mibLeft);

    t.equal(await refusal(tryBuild(acme(), buildOf(1))), FULL);
    t.equal(await refusal(acme().tryUpload(fullyDrawnAfter(300))), FULL);
    t.strictSame((await server.as(headers).get(`/api/traces/${trace.id}/file`)).body, content);
    t.ok((await acme().run('startup_analysis', trace.id)).success);
    const { apiKeys } = await succeed(acme().get(KEYS));
    t.ok(apiKeys.find(({ id }) => id === apiKey.id).lastUsedAt, "the key's use is noted");
    const { events } = await succeed(acme().get('/api/tenant/audit-events?category=export'));
    t.ok(
      events.some(({ details }) => Object.values(details).includes(trace.id)),
      'the download is audited',
    );
    await succeed(acme().delete(`${BUILDS}/${builds[0].id}`));
    await succeed(acme().delete(`${KEYS}/${apiKey.id}`));
    t.strictSame(stops(), []);

    const undoMore = await disk.fill(0);
    await disk.cutPower();
    server = await disk.start();
    await succeed(acme().delete(`${BUILDS}/${builds[1].id}`));
    await succeed(acme().delete(`/api/traces/${trace.id}`));
    t.strictSame((await succeed(acme().get(BUILDS))).builds, []);

    undo();
    undoMore();
    const { id } = await uploadBuild(acme(), buildOf(6));
    await succeed(acme().delete(`${BUILDS}/${id}`));
    t.strictSame(stops(), []);
  });
}
