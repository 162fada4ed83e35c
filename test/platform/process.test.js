import { setTimeout as sleep } from 'node:timers/promises';
import { metricOf } from '../support/client.js';
import { launchTrace, sampleTrace } from '../support/scenes.js';
import { serverStarter } from '../support/server.js';
import t from '../support/tap.js';

t.test('after kill -9, every acknowledged upload is there and analyses again', async (t) => {
  const start = await serverStarter(t);
  const first = await start();
  const before = await first.analyse('startup_analysis', sampleTrace());
  const acknowledged = new Map();
  const uploads = Array.from({ length: 30 }, async (_, index) => {
    const content = launchTrace({ originNs: BigInt(index + 1) * 10n ** 10n });
    acknowledged.set((await first.upload(content)).id, content);
    if (acknowledged.size === 6) await first.stop('SIGKILL');
  });
  t.ok(
    (await Promise.allSettled(uploads)).some(({ status }) => status === 'rejected'),
    'it died in mid-work',
  );

  const second = await start.here();
  t.ok(acknowledged.size >= 6);
  for (const [id, content] of acknowledged) {
    t.ok((await second.get(`/api/traces/${id}/file`)).body.equals(content));
    t.equal(metricOf(await second.run('startup_analysis', id), 'startup.first_frame_ms').value, 130);
  }
  const after = await second.run('startup_analysis', before.traceId);
  t.strictSame(
    [before.cached, after.cached, after.envelopes],
    [false, true, before.envelopes],
    'the cache survives too',
  );
});

t.test('SIGTERM lets requests finish, up to the grace period', async (t) => {
  const server = await (await serverStarter(t))({ SMARTPERFETTO_SHUTDOWN_GRACE_MS: '8000' });
  const { id } = await server.upload(sampleTrace());
  const count = (limit) =>
    server.sql(
      id,
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${limit}) SELECT count() FROM n`,
    );
  const [finite, endless] = [count(1e6), count(-1).catch(() => 'cut off')];
  while (server.logs.filter(({ req }) => req?.url.endsWith('/sql')).length < 2) await sleep(5);
  t.equal(await server.stop('SIGTERM'), 0);
  t.strictSame([(await finite).body.rows, await endless], [[[1e6]], 'cut off']);
  t.ok(
    server.logs.some(({ reqId, res }) => reqId && res?.statusCode === 200),
    'logs are JSON with request ids',
  );
});

t.test('it refuses to start unsafely', async (t) => {
  const start = await serverStarter(t);
  // Not an address, so that nothing could listen beyond loopback even if the check were broken.
  await t.rejects(start({ SMARTPERFETTO_BACKEND_HOST: 'not loopback' }), /would let anyone in/);
  await t.rejects(start({ TRACE_PROCESSOR_PATH: 'no-such-shell' }), /must name an executable/, 'and ends');
  const { url } = await start.here({ DATABASE_URL: '' });
  await t.rejects(start({ DATABASE_URL: '' }), /Another Tracehound process is using/);
  await t.rejects(
    (await serverStarter(t))({ SMARTPERFETTO_BACKEND_PORT: new URL(url).port }),
    /EADDRINUSE.*another --port/,
  );
});
