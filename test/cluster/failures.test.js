// Under traffic, each part of a cluster fails in turn.
import { randomBytes } from 'node:crypto';
import { BATCHES, fullyDrawnAfter, readEvents } from '../support/runs.js';
import t from '../support/tap.js';
import { filesIn, hashOf, readiness, startCluster } from './deployment.js';
import { run, until } from './stores.js';
import { eventsOf, isTerminal } from './traffic.js';

const {
  postgres,
  seaweed,
  servers,
  workers,
  startServer,
  startWorker,
  traffic,
  api,
  holderOf,
  startStalledBatch,
} = await startCluster(t);

t.test('under steady traffic, every part dies in turn', async (t) => {
  const spare = await traffic.uploadMany(2);
  const stopFlow = traffic.flow();
  t.teardown(stopFlow);

  const large = await startStalledBatch(20);
  await until('the batch is under way', () => eventsOf(large, 'trace_finished').length >= 3);
  const holder = await holderOf(large.id);
  const streaming = large.server;
  await Promise.all([holder.stop('SIGKILL'), streaming.stop('SIGKILL')]);
  await large.release();
  servers.splice(servers.indexOf(streaming), 1);
  workers.splice(workers.indexOf(holder), 1);
  const [server, worker] = await Promise.all([startServer(), startWorker()]);
  servers.push(server);
  workers.push(worker);

  await seaweed.crash();
  t.hasStrict(await api().tryUpload(fullyDrawnAfter(199)), {
    status: 503,
    body: { code: 'storage_unavailable' },
  });
  await until('a server is not ready', async () => /its storage/.test((await readiness(servers[0])).error));
  const cached = await api().run('startup_analysis', eventsOf(large, 'trace_finished')[0].traceId);
  t.equal(cached.cached, true, 'a cached result needs no file');
  const starved = await traffic.startBatch(spare);
  await seaweed.start();
  await Promise.all([starved.ended, large.ended]);
  t.ok(eventsOf(large, 'run_started').length >= 2, 'the worker died in mid-run');
  t.ok(new Set(large.events.map(({ via }) => via)).size >= 2, 'and the server in mid-stream');

  const interrupted = await startStalledBatch(6);
  await until('that batch has begun', () => eventsOf(interrupted, 'run_started').length > 0);
  await postgres.crash();
  t.hasStrict(await api().get('/api/traces'), {
    status: 503,
    body: { code: 'database_unavailable', retryable: true },
  });
  await until('a worker is not ready', async () => /its database/.test((await readiness(workers[0])).error));
  t.equal((await servers[0].get('/health')).status, 200, 'but alive');
  await postgres.start();

  const count = traffic.batches.length;
  await until('new work is taken again', () => traffic.batches.length > count);
  await stopFlow();
  await Promise.all(traffic.batches.map(({ ended }) => ended));
  for (const process of [...servers, ...workers])
    await until('all are ready', async () => (await readiness(process)).status === 'OK');
  t.strictSame(traffic.unexpected, []);
});

t.test('nothing acknowledged was lost or doubled, and nothing is partial', async (t) => {
  const rows = await postgres.query('cluster', 'SELECT id, filename FROM traces', 'postgres');
  const acknowledged = [...traffic.sent.values()].filter(({ id }) => id);
  t.strictSame(
    acknowledged.filter(({ id }) => !rows.some((row) => row.id === id)),
    [],
  );
  t.equal(new Set(rows.map(({ filename }) => filename)).size, rows.length);
  const damaged = [];
  for (const [index, { id, filename }] of rows.entries()) {
    const { body } = await api(index % 2, 'downloads').get(`/api/traces/${id}/file`);
    if (!Buffer.isBuffer(body) || !body.equals(traffic.sent.get(filename).content)) damaged.push(filename);
  }
  t.strictSame(damaged, []);
});

t.test('every run ended exactly once, and its stream missed and repeated nothing', async (t) => {
  const rows = await postgres.query('cluster', "SELECT id FROM runs WHERE kind = 'batch'", 'postgres');
  t.strictSame(rows.map(({ id }) => id).sort(), traffic.batches.map(({ id }) => id).sort());
  for (const batch of traffic.batches) {
    const log = await readEvents(api(0, 'streams'), batch.stream);
    const { perTrace } = (await api(1).get(`${BATCHES}/${batch.id}`)).body.run;
    t.strictSame(
      {
        streamed: batch.events.map(({ id, event, data }) => ({ id, event, data })),
        endings: log.filter(isTerminal).map(({ data }) => data.status),
        finished: eventsOf(batch, 'trace_finished').map(({ finished }) => finished),
        results: perTrace.map(
          ({ metrics, error }) => error ?? metrics.find(({ key }) => key === 'startup.fully_drawn_ms').value,
        ),
      },
      {
        streamed: log,
        endings: ['completed'],
        finished: batch.traces.map((_, index) => index + 1),
        results: batch.traces.map(({ ms }) => ms),
      },
    );
  }
});

t.test('a full disk gives a coded error and no partial trace', async (t) => {
  const count = async () => (await postgres.query('cluster', 'SELECT FROM traces', 'postgres')).length;
  const before = [await count(), await seaweed.keys()];
  await run('prlimit', ['--pid', String(servers[0].pid), '--fsize=1000000']);
  const tooMuch = Buffer.concat([fullyDrawnAfter(198), randomBytes(3_000_000)]);
  t.hasStrict(await api().tryUpload(tooMuch), { status: 507, body: { code: 'insufficient_storage' } });
  t.strictSame([await count(), await seaweed.keys()], before);
  t.strictSame(filesIn(servers[0], 'incoming'), []);
  t.ok((await api().upload(fullyDrawnAfter(197))).id, 'what fits is still taken');
});

t.test("so does the database's", async (t) => {
  const asAdmin = (text) => postgres.query('cluster', text, 'postgres');
  await asAdmin(`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
                 CREATE TRIGGER no_room AFTER INSERT ON traces EXECUTE FUNCTION no_room()`);
  const content = fullyDrawnAfter(196);
  t.hasStrict(await api().tryUpload(content), { status: 507, body: { code: 'insufficient_storage' } });
  t.strictSame(await asAdmin(`SELECT FROM blobs WHERE sha256 = '${hashOf(content)}'`), []);
  await asAdmin('DROP TRIGGER no_room ON traces');
  const { id } = await api().upload(content);
  t.strictSame((await api(1).get(`/api/traces/${id}/file`)).body, content);
});
