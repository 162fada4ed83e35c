// What large and slow requests may cost. `npm run bench limits` measures their time and memory.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { valueCounter } from '../dist/services/platform/nesting.js';
import { createTurns } from '../dist/services/platform/turns.js';
import { exportTenant } from '../dist/services/tenants/export.js';
import { benchmarkData, BUILDS, GATES, runGate, tryBuild, uploadBuild } from './support/gates.js';
import { claudeLog, listRecords, say, tryImport } from './support/replay.js';
import { startServer } from './support/server.js';
import t from './support/tap.js';
import { eventually, OPERATOR_KEY, operatorOf, refusal, succeed } from './support/teams.js';

const STALL_MS = 1500;
const server = await startServer(t, {
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_STALL_TIMEOUT_MS: String(STALL_MS),
});
const client = operatorOf(server, 'limits');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const suiteOf = (count, runs, fields) => ({
  'suite.json': JSON.stringify({
    benchmarks: times(count, (index) => ({
      name: `t${index}`,
      className: 'A',
      metrics: { aMs: { runs } },
      ...fields,
    })),
  }),
});

t.test("a build's size follows its input's", async (t) => {
  const files = suiteOf(1000, [1], { repeatIterations: 10_000 });
  const build = await uploadBuild(client, files);
  t.equal(build.benchmarks.length, 1000);
  t.ok(JSON.stringify(build).length < 10 * files['suite.json'].length);
  const longName = benchmarkData({ ['x'.repeat(100_000)]: Array(10_000).fill(1) });
  for (const tooMuch of [longName, suiteOf(80, Array(10_000).fill(1))])
    t.match(await tryBuild(client, tooMuch), { status: 422, body: { error: /32 MiB of measurements/ } });
});

t.test('lists of builds and gates stay small', async (t) => {
  const lister = operatorOf(server, 'listing');
  const runs = times(10_000, (index) => 1000 + (index % 97) / 7);
  const large = await uploadBuild(lister, suiteOf(7, runs), { label: 'nightly' });
  t.strictSame(
    large.benchmarks[6].iterations.map(({ metrics }) => metrics.aMs),
    runs,
    'a large file is read whole',
  );
  const gate = await runGate(lister, { baseline: { buildId: large.id }, candidate: { buildId: large.id } });
  t.strictSame((await succeed(lister.get(BUILDS))).builds, [{ ...large, benchmarks: [], isAbridged: true }]);
  t.strictSame((await succeed(lister.get(GATES))).gates, [{ ...gate, benchmarks: [], isAbridged: true }]);

  const ids = [large.id];
  for (let count = 0; count < 5; count++) ids.unshift((await uploadBuild(lister, suiteOf(1, runs))).id);
  const first = await succeed(lister.get(BUILDS));
  const rest = await succeed(lister.get(`${BUILDS}?cursor=${first.nextCursor}`));
  t.strictSame(
    [...first.builds, ...rest.builds].map(({ id }) => id),
    ids,
    'a page ends early, and the next goes on',
  );
});

t.test('a large export', async (t) => {
  const rows = times(60_000, (index) => [index, `=row ${index}`]);
  const { status, body } = await client.post('/api/export/result', {
    format: 'csv',
    result: { columns: ['n', 'name'], rows },
  });
  t.equal(status, 200);
  t.ok(body.toString() === `\ufeffn,name\r\n${rows.map(([n, name]) => `${n},'${name}\r\n`).join('')}`);
  t.match((await client.post('/api/export/result', { result: { rows } })).body, {
    code: 'invalid_request',
    error: /columns/,
  });
  await eventually(() => server.stores.files().length === 0);
});

t.test("tenants who read their exports slowly do not hold up another's", async (t) => {
  const begun = [];
  for (const tenantId of ['slow-1', 'slow-2', 'slow-3']) {
    await succeed(operatorOf(server, tenantId).get(BUILDS));
    const pieces = exportTenant(server.services.db, { tenantId, workspaceId: 'default-workspace' });
    await pieces.next();
    begun.push({ pieces, head: (await pieces.next()).value });
  }
  t.strictSame(
    begun.map(({ head }) => /"tenantId":"(.*?)"/.exec(head)[1]),
    ['slow-1', 'slow-2', 'slow-3'],
  );
  for (const { pieces } of begun) await pieces.return();
});

t.test('large imports wait their turn', async (t) => {
  const logs = times(3, (index) =>
    claudeLog(times(40, (line) => say(`${index} ${line} ${'word '.repeat(4000)}`))),
  );
  const replies = await Promise.all(logs.map((log) => succeed(tryImport(client, gzipSync(log)))));
  for (const { run } of replies) t.equal((await listRecords(client, run.id)).length, 40);
  t.equal(
    await refusal(tryImport(client, gzipSync(Buffer.alloc(129 << 20, '\n')))),
    '413 agent_log_too_large',
  );
});

t.test('a body has limits of size and of values', async (t) => {
  const send = (extra) => refusal(client.post('/api/skills/detect-intent', { question: 'startup', extra }));
  t.strictSame(
    await Promise.all(
      [Array(390_000).fill(0), ','.repeat(7 << 20), Array(410_000).fill(0), ','.repeat(9 << 20)].map(send),
    ),
    ['200 undefined', '200 undefined', '413 body_too_large', '413 body_too_large'],
  );
});

t.test('and of field names', async (t) => {
  const send = (extra) => refusal(client.post('/api/skills/detect-intent', { question: 'startup', extra }));
  t.equal(await send(times(30_000, () => ({ 'a"': 1, b: ':' }))), '200 undefined');
  t.equal(await send(times(30_000, (index) => ({ [`a${index}`]: 1 }))), '413 body_too_large');
});

t.test('a caller that stalls is cut off, and one that keeps moving is not', async (t) => {
  function open(path, type, length, key = OPERATOR_KEY) {
    const socket = connect(new URL(server.url).port, '127.0.0.1');
    socket.write(
      `POST ${path} HTTP/1.1\r\nHost: localhost\r\nX-API-Key: ${key}\r\nContent-Type: ${type}\r\nContent-Length: ${length}\r\n\r\n`,
    );
    return socket;
  }
  const form = '--cut\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nbytes';
  const stalled = [
    ['/api/skills/detect-intent', 'application/json', '{"question":'],
    ['/api/traces/upload', 'multipart/form-data; boundary=cut', form],
    ['/api/auth/logout', 'application/json', '{', ''],
    ['/api/traces/upload', 'multipart/form-data; boundary=cut', form, 'wrong'],
  ].map(([path, type, start, key]) => {
    const socket = open(path, type, 1000, key);
    socket.write(start);
    // This ends only when the server closes the connection.
    return text(socket).then((reply) => reply.slice(9, 12));
  });

  const body = JSON.stringify({ question: 'startup' });
  const slow = open('/api/skills/detect-intent', 'application/json', body.length);
  const replied = once(slow, 'data');
  for (const character of body) await sleep(STALL_MS / 10).then(() => slow.write(character));
  t.match(String(await replied), /^HTTP\/1\.1 200/);
  slow.destroy();
  t.strictSame(await Promise.all(stalled), ['408', '408', '408', '401']);
  await eventually(() => server.stores.files().length === 0);
});

t.test("JSON's values are counted however its bytes are cut", async (t) => {
  const countOf = (value) =>
    typeof value === 'object' && value !== null
      ? Object.values(value).reduce(
          (total, part) => total + countOf(part),
          Math.max(1, Object.keys(value).length),
        )
      : 0;
  const property = fc.property(
    fc.json({ stringUnit: fc.constantFrom(...'"\\,[{a启') }),
    fc.nat(),
    (json, cut) => {
      const [bytes, count] = [Buffer.from(json), valueCounter()];
      count(bytes.subarray(0, cut % bytes.length));
      assert.equal(count(bytes.subarray(cut % bytes.length)).values, countOf(JSON.parse(json)));
    },
  );
  t.doesNotThrow(() => fc.assert(property, { seed: 3, numRuns: 300 }));
});

t.test('turns keep to their limits, and all who stay get one', async (t) => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.boolean())),
    async (requests) => {
      const turns = createTurns(3, 2);
      const holders = [];
      const outcomes = requests.map(([tenant, leaves]) => {
        const leaving = new AbortController();
        async function work() {
          assert(holders.push(tenant) <= 3 && holders.filter((holder) => holder === tenant).length <= 2);
          await setImmediate();
          holders.splice(holders.indexOf(tenant), 1);
        }
        const outcome = turns
          .during(tenant, work, leaving.signal)
          .catch((error) => assert(leaves && error.name === 'AbortError'));
        if (leaves) leaving.abort();
        return outcome;
      });
      await Promise.all(outcomes);
    },
  );
  await t.resolves(fc.assert(property, { seed: 3, numRuns: 200 }));
});
