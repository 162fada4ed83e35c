import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../cluster/stores.js';
import { BUILDS, uploadBuild } from '../support/gates.js';
import { MODEL_KEY, startMockModel } from '../support/model.js';
import { fullyDrawnAfter, WORKSPACE } from '../support/runs.js';
import t from '../support/tap.js';
import { KEYS, operatorOf, succeed, withNewKey } from '../support/teams.js';
import { buildOf, mibIn, mountDisk } from './disk.js';

const disk = await mountDisk(t, 400, { isMigrated: false });
const inFolder = (...names) => join(disk.dataDir, ...names);
const acme = (server) => operatorOf(server, 'acme');
const sent = new Map();
let count = 0;
let server;

async function upload() {
  const content = fullyDrawnAfter(100 + count++);
  sent.set((await acme(server).upload(content)).id, content);
}

async function lostTraces() {
  const lost = [];
  for (const [id, content] of sent) {
    const { status, body } = await acme(server).get(`/api/traces/${id}/file`);
    if (status !== 200 || !content.equals(body)) lost.push(id);
  }
  return lost;
}

t.test('a cut during the first start, and one just after it, leave a folder that starts', async (t) => {
  await disk.cutDuringStart(() => existsSync(inFolder('database.new', 'global', 'pg_control')));
  await disk.cutDuringStart(() => existsSync(inFolder('database')));
  server = await disk.start();
  await disk.cutPower();
  t.ok(existsSync(inFolder('database', 'PG_VERSION')), 'the database is not simply made again');
  server = await disk.start();
  t.strictSame((await succeed(acme(server).get('/api/traces'))).traces, []);
});

t.test('all that was acknowledged outlasts a cut', async (t) => {
  const model = await startMockModel(t);
  const revoked = await withNewKey(server, acme(server));
  await upload();
  const deleted = await acme(server).upload(fullyDrawnAfter(99));
  const { provider } = await succeed(acme(server).post(`${WORKSPACE}/providers`, model.profile()));
  await succeed(acme(server).delete(`/api/traces/${deleted.id}`));
  await succeed(acme(server).delete(`${KEYS}/${revoked.apiKey.id}`));
  const unflushed = join(disk.root, 'unflushed');
  writeFileSync(unflushed, 'text');

  await disk.cutPower();
  t.not(
    existsSync(unflushed) && readFileSync(unflushed, 'utf8'),
    'text',
    'the cut loses what is not flushed',
  );
  server = await disk.start();
  t.strictSame(await lostTraces(), []);
  t.equal((await acme(server).get(`/api/traces/${deleted.id}`)).status, 404);
  t.match((await server.as(revoked.headers).get('/api/traces')).body.error, /revoked/);
  const kept = await succeed(acme(server).get(`${WORKSPACE}/providers/${provider.id}`));
  t.equal(kept.provider.connection.claudeApiKey, `****${MODEL_KEY.slice(-4)}`, 'the key file is there');
});

t.test(
  'so it does under traffic, after a table is rewritten, and through cuts during recovery',
  async (t) => {
    const builds = [];
    for (let index = 0; index < 6; index++) builds.push(await uploadBuild(acme(server), buildOf(4)));
    const tablesMib = () => mibIn(inFolder('database', 'base'));
    const largest = await tablesMib();
    for (const { id } of builds.splice(0, 4)) await succeed(acme(server).delete(`${BUILDS}/${id}`));
    await until('the table is rewritten', async () => (await tablesMib()) < largest - 10);
    const before = sent.size;
    const streams = Promise.allSettled(
      [1, 2, 3].map(async () => {
        for (;;) await upload();
      }),
    );
    await until('uploads flow', () => sent.size > before + 10);
    await disk.cutPower();
    await streams;

    // DBState in PostgreSQL's pg_control.h.
    const [IN_CRASH_RECOVERY, IN_PRODUCTION] = [4, 6];
    const state = () => readFileSync(inFolder('database', 'global', 'pg_control')).readUInt32LE(16);
    t.equal(state(), IN_PRODUCTION);
    await disk.cutDuringStart(() => state() !== IN_PRODUCTION);
    let hasBegun = false;
    await disk.cutDuringStart(
      () => (hasBegun ||= state() !== IN_PRODUCTION) && state() !== IN_CRASH_RECOVERY,
    );

    server = await disk.start();
    t.strictSame(await lostTraces(), []);
    for (const build of builds) {
      const { body } = await acme(server).get(`${BUILDS}/${build.id}`);
      t.ok(JSON.stringify(body.build) === JSON.stringify(build), 'a build is whole');
    }
  },
);
