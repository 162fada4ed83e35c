// What large and slow requests may cost. `npm run bench limits` measures their time and memory.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { valueCounter } from '../../dist/services/platform/nesting.js';
import { createTurns } from '../../dist/services/platform/turns.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { eventually, OPERATOR_KEY, operatorOf, refusal } from '../support/teams.js';

const STALL_MS = 1500;
const server = await startServer(t, {
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_STALL_TIMEOUT_MS: String(STALL_MS),
});
const client = operatorOf(server, 'limits');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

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
