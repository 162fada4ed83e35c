import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { metricOf } from './support/client.js';
import { slow } from './support/quick.js';
import { fullyDrawnAfter } from './support/runs.js';
import { launchTrace, sampleTrace } from './support/scenes.js';
import { CLI, serverStarter } from './support/server.js';
import t from './support/tap.js';

const SAMPLE = join(import.meta.dirname, '../examples/synthetic-shop.pftrace');
const cli = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    env: { DATABASE_URL: 'postgres://127.0.0.1:1/unused' },
  });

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

  const second = await start();
  t.ok(acknowledged.size >= 6);
  for (const [id, content] of acknowledged) {
    t.ok((await second.get(`/api/traces/${id}/file`)).body.equals(content));
    t.equal(metricOf(await second.run('startup_analysis', id), 'startup.first_frame_ms').value, 130);
  }
  const after = await second.run('startup_analysis', before.traceId);
  t.same(
    [before.cached, after.cached, after.envelopes],
    [false, true, before.envelopes],
    'the cache survives too',
  );
});

t.test('SIGTERM lets requests finish, up to the grace period', slow, async (t) => {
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
  t.same([(await finite).body.rows, await endless], [[[1e6]], 'cut off']);
  t.ok(
    server.logs.some(({ reqId, res }) => reqId && res?.statusCode === 200),
    'logs are JSON with request ids',
  );
});

t.test('it refuses to start unsafely', slow, async (t) => {
  const start = await serverStarter(t);
  // Not an address, so that nothing could listen beyond loopback even if the check were broken.
  await t.rejects(start({ SMARTPERFETTO_BACKEND_HOST: 'not loopback' }), /would let anyone in/);
  await t.rejects(start({ TRACE_PROCESSOR_PATH: 'no-such-shell' }), /must name an executable/, 'and ends');
  const { url } = await start({ DATABASE_URL: '' });
  await t.rejects(start({ DATABASE_URL: '' }), /Another Tracehound process is using/);
  await t.rejects(
    (await serverStarter(t))({ SMARTPERFETTO_BACKEND_PORT: new URL(url).port }),
    /EADDRINUSE.*another --port/,
  );
});

t.test('analyze needs no server and no database', async (t) => {
  t.ok(readFileSync(SAMPLE).equals(sampleTrace()), 'the sample is what the builder makes');
  const { status, stdout } = cli('analyze', SAMPLE);
  t.equal(status, 0);
  t.match(stdout, /cold start, 412\.0 ms to initial display[^]*Disk IO: 48\.0 ms[^]*4 of 122 frames janky/);

  const { runs } = JSON.parse(
    cli('analyze', SAMPLE, '--json', '--skill', 'trace_section', '--param', 'section=RV %').stdout,
  );
  t.equal(metricOf(runs[0], 'section.count').value, 3);
});

t.test('analyze explains its refusals, and prints no control sequence from a trace', slow, async (t) => {
  const folder = t.testdir({
    'notes.txt': 'Dear diary',
    '启动.pftrace': launchTrace({}, ({ app }) => app.main.slice('\x1b[2Jcleared', 21, 30)),
  });
  t.match(cli('analyze', join(folder, 'notes.txt')), {
    status: 1,
    stdout: /^$/,
    stderr: /no trace format.*unreadable_trace/,
  });
  t.match(cli('analyze', join(folder, 'absent')), { status: 1, stderr: /Cannot read/ });
  t.match(cli('analyze', SAMPLE, '--skill', 'nope'), { status: 1, stderr: /There are: .*startup_analysis/ });
  const { stdout } = cli('analyze', join(folder, '启动.pftrace'));
  t.ok(stdout.includes('cleared') && !stdout.includes('\x1b'));
});

t.test('batch on local files', slow, async (t) => {
  const times = [200, 204, 208, 212, 400];
  const folder = t.testdir({
    traces: {
      ...Object.fromEntries(times.map((ms) => [`启动${ms}.pftrace`, fullyDrawnAfter(ms)])),
      'app-benchmarkData.json': '{}',
      '.DS_Store': '',
    },
    'notes.txt': 'Dear diary',
  });
  const [traces, html, csv] = ['traces', 'out.html', 'out.csv'].map((name) => join(folder, name));
  const { status, stdout, stderr } = cli('batch', traces, '--html', html, '--csv', csv);
  t.equal(status, 0);
  t.match(stdout, /Time to full display +ms +5 +200 +208 .* #4[^]*#4 启动400/);
  t.match(stderr, '[5/5]');
  t.match(readFileSync(html, 'utf8'), /median 130 ms over 5 traces[^]*启动400\.pftrace[^]*The typical trace/);
  t.match(readFileSync(csv, 'utf8'), /启动204\.pftrace,completed,com\.example\.shop,cold,130,204,/);

  const partial = cli('batch', SAMPLE, join(folder, 'notes.txt'), '--json', '--skill', 'scrolling_analysis');
  t.equal(partial.status, 1);
  t.has(JSON.parse(partial.stdout).run, {
    status: 'partial',
    perTrace: [{ status: 'completed' }, { errorCode: 'unreadable_trace' }],
  });
  const limited = spawnSync(process.execPath, [CLI, 'batch', traces], {
    encoding: 'utf8',
    env: { SMARTPERFETTO_BATCH_TRACE_MAX_TRACES: '4' },
  });
  t.match(limited, { status: 1, stderr: /5 traces, and a batch may have 4/ });
});
