// Two servers and two workers on PostgreSQL and SeaweedFS, which share nothing else.
import { randomBytes } from 'node:crypto';
import t from 'tap';
import { runGate } from '../support/gates.js';
import { BATCHES, fullyDrawnAfter, readEvents } from '../support/runs.js';
import { operatorOf, withNewKey } from '../support/teams.js';
import { deploy, filesIn, hashOf, metricsOf, total } from './deployment.js';
import { run, until } from './stores.js';
import { createTraffic, isTerminal } from './traffic.js';

const TENANT = 'acme-tenant';
const RATE_LIMIT = 500;
const { postgres, seaweed, ...deployment } = await deploy(t);
const settings = {
  ...seaweed.settings,
  DATABASE_URL: await postgres.createDatabase('cluster'),
  SMARTPERFETTO_RUN_JOBS: 'false',
  SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: String(RATE_LIMIT),
  // Longer than the test: a server that is told to stop is still there to be asked.
  SMARTPERFETTO_DRAIN_DELAY_MS: '600000',
};
const startServer = () => deployment.startServer(settings);
const startWorker = () => deployment.startWorker(settings);
const everyone = await Promise.all([startServer(), startServer(), startWorker(), startWorker()]);
const [servers, workers] = [everyone.slice(0, 2), everyone.slice(2)];

const newKey = async () => (await withNewKey(servers[0], operatorOf(servers[0], TENANT), { scopes: '*' })).token;
const keys = {};
for (const use of ['uploads', 'batches', 'streams', 'checks', 'downloads', 'flood']) keys[use] = await newKey();
const traffic = createTraffic(servers, keys);
const api = (index = 0, key = 'checks') => traffic.clientOf(servers[index], key);
const eventsOf = ({ events }, type) => events.filter(({ event }) => event === type).map(({ data }) => data);
const readiness = async (process) => (await process.get('/ready')).body;

t.test('replicas that start together migrate once', async (t) => {
  const logs = everyone.flatMap(({ logs }) => logs);
  t.equal(logs.filter(({ msg }) => msg === 'database migrated').length, 1);
  t.same(
    logs.filter(({ level }) => level >= 50),
    [],
  );
  t.equal((await workers[0].get('/api/traces')).status, 404, 'a worker serves no API');
});

t.test("a gate's traces are spread over the workers", async (t) => {
  const ids = (await traffic.uploadMany(20)).map(({ id }) => id);
  const request = { baseline: { traceIds: ids.slice(0, 10) }, candidate: { traceIds: ids.slice(10) } };
  const gate = await runGate(api(), request);
  // The candidate's traces were built 10 ms slower, one for one.
  const [{ metrics }] = gate.benchmarks;
  t.equal(metrics.find(({ key }) => key === 'startup.fully_drawn_ms').delta, 10);
  t.ok((await total(workers, 'helped_analyses_total')) > 0);
  t.equal(await total(servers, 'cache_lookups_total{cache="results",outcome="miss"}'), 0, 'and none to a server');
});

t.test('under steady traffic, every part dies in turn', async (t) => {
  const traces = await traffic.uploadMany(40);
  const spare = await traffic.uploadMany(2);
  const stopFlow = traffic.flow();
  t.teardown(stopFlow);

  const large = await traffic.startBatch(traces);
  await until('the batch is under way', () => eventsOf(large, 'trace_finished').length >= 3);
  const holder = await until('its worker is known', () =>
    workers.find(({ logs }) => logs.some(({ runId }) => runId === large.id)),
  );
  const streaming = large.server;
  await Promise.all([holder.stop('SIGKILL'), streaming.stop('SIGKILL')]);
  servers.splice(servers.indexOf(streaming), 1);
  workers.splice(workers.indexOf(holder), 1);
  const [server, worker] = await Promise.all([startServer(), startWorker()]);
  servers.push(server);
  workers.push(worker);

  await seaweed.crash();
  t.has(await api().tryUpload(fullyDrawnAfter(199)), { status: 503, body: { code: 'storage_unavailable' } });
  await until('a server is not ready', async () => /its storage/.test((await readiness(servers[0])).error));
  const cached = await api().run('startup_analysis', eventsOf(large, 'trace_finished')[0].traceId);
  t.equal(cached.cached, true, 'a cached result needs no file');
  const starved = await traffic.startBatch(spare);
  await seaweed.start();
  await Promise.all([starved.ended, large.ended]);
  t.ok(eventsOf(large, 'run_started').length >= 2, 'the worker died in mid-run');
  t.ok(new Set(large.events.map(({ via }) => via)).size >= 2, 'and the server in mid-stream');

  const interrupted = await traffic.startBatch(await traffic.uploadMany(12));
  await until('that batch has begun', () => eventsOf(interrupted, 'run_started').length > 0);
  await postgres.crash();
  t.has(await api().get('/api/traces'), { status: 503, body: { code: 'database_unavailable', retryable: true } });
  await until('a worker is not ready', async () => /its database/.test((await readiness(workers[0])).error));
  t.equal((await servers[0].get('/health')).status, 200, 'but alive');
  await postgres.start();

  const count = traffic.batches.length;
  await until('new work is taken again', () => traffic.batches.length > count);
  await stopFlow();
  await Promise.all(traffic.batches.map(({ ended }) => ended));
  for (const process of [...servers, ...workers])
    await until('all are ready', async () => (await readiness(process)).status === 'OK');
  t.same(traffic.unexpected, []);
});

t.test('nothing acknowledged was lost or doubled, and nothing is partial', async (t) => {
  const rows = await postgres.query('cluster', 'SELECT id, filename FROM traces', 'postgres');
  const acknowledged = [...traffic.sent.values()].filter(({ id }) => id);
  t.same(
    acknowledged.filter(({ id }) => !rows.some((row) => row.id === id)),
    [],
  );
  t.equal(new Set(rows.map(({ filename }) => filename)).size, rows.length);
  const damaged = [];
  for (const [index, { id, filename }] of rows.entries()) {
    const { body } = await api(index % 2, 'downloads').get(`/api/traces/${id}/file`);
    if (!Buffer.isBuffer(body) || !body.equals(traffic.sent.get(filename).content)) damaged.push(filename);
  }
  t.same(damaged, []);
});

t.test('every run ended exactly once, and its stream missed and repeated nothing', async (t) => {
  const rows = await postgres.query('cluster', "SELECT id FROM runs WHERE kind = 'batch'", 'postgres');
  t.same(rows.map(({ id }) => id).sort(), traffic.batches.map(({ id }) => id).sort());
  for (const batch of traffic.batches) {
    const log = await readEvents(api(0, 'streams'), batch.stream);
    const { perTrace } = (await api(1).get(`${BATCHES}/${batch.id}`)).body.run;
    t.same(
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

t.test("a batch's traces are spread over the workers, and either server can cancel it", async (t) => {
  const helpedBefore = await total(workers, 'helped_analyses_total');
  const batch = await traffic.startBatch(await traffic.uploadMany(24));
  await until('a second worker has helped', async () => (await total(workers, 'helped_analyses_total')) > helpedBefore);
  const { body } = await api(1 - servers.indexOf(batch.server)).post(`${BATCHES}/${batch.id}/cancel`);
  await batch.ended;
  t.equal(body.run.status, 'cancelled');
  t.same(
    batch.events.filter(isTerminal).map(({ event }) => event),
    ['run_cancelled'],
  );
});

t.test('a rate limit holds across the servers', async (t) => {
  const statuses = [];
  const lane = async (_, index) => {
    for (let count = 0; count < (RATE_LIMIT + 20) / 20; count++)
      statuses.push((await api(index % 2, 'flood').get('/api/traces/absent')).status);
  };
  await Promise.all(Array.from({ length: 20 }, lane));
  const countOf = (wanted) => statuses.filter((status) => status === wanted).length;
  t.same([countOf(404), countOf(429)], [RATE_LIMIT, 20]);
});

t.test('a deleted trace leaves the bucket and every cache', async (t) => {
  const [{ id, content }] = await traffic.uploadMany(2);
  for (const index of [0, 1]) await api(index).rows(id, 'SELECT 1');
  const holders = () => servers.filter((server) => filesIn(server, 'cache').join().includes(hashOf(content)));
  t.equal(holders().length, 2);
  t.equal((await api().delete(`/api/traces/${id}`)).status, 200);
  t.notMatch((await seaweed.keys()).join(), hashOf(content));
  await until('no server has a copy', () => holders().length === 0);
});

t.test('a full disk gives a coded error and no partial trace', async (t) => {
  const count = async () => (await postgres.query('cluster', 'SELECT FROM traces', 'postgres')).length;
  const before = [await count(), await seaweed.keys()];
  await run('prlimit', ['--pid', String(servers[0].pid), '--fsize=1000000']);
  const tooMuch = Buffer.concat([fullyDrawnAfter(198), randomBytes(3_000_000)]);
  t.has(await api().tryUpload(tooMuch), { status: 507, body: { code: 'insufficient_storage' } });
  t.same([await count(), await seaweed.keys()], before);
  t.same(filesIn(servers[0], 'incoming'), []);
  t.ok((await api().upload(fullyDrawnAfter(197))).id, 'what fits is still taken');
});

t.test("metrics are the operator's, and name no tenant", async (t) => {
  t.same([(await servers[0].get('/metrics')).status, (await api().get('/metrics')).status], [401, 401]);
  const text = await metricsOf(servers[0]);
  t.match(text, /^tracehound_http_request_duration_seconds_count{.*route="\/api\/traces\/upload",status="507"} 1$/m);
  t.match(text, /^tracehound_queue_jobs_waiting 0$[^]*^tracehound_engine_threads 1$/m);
  t.notMatch(text + (await metricsOf(workers[0])), new RegExp(`${TENANT}|default-workspace|[\\da-f]{8}-`));
  t.equal(await total(workers, 'run_attempts_total{kind="batch",outcome="cancelled"}'), 1);
});

t.test('SIGTERM drains', async (t) => {
  const batch = await traffic.startBatch(traffic.batches.at(-1).traces);
  const holder = await until('a worker has the run', () =>
    workers.find(({ logs }) => logs.some(({ runId }) => runId === batch.id)),
  );
  t.equal(await holder.stop('SIGTERM'), 0);
  await batch.ended;
  t.has(batch.events.at(-1), { data: { status: 'completed' } });
  t.equal(eventsOf(batch, 'run_started').length, 2, 'the other worker took the run over');

  void servers[1].stop('SIGTERM');
  await until('the server says so', async () => (await readiness(servers[1])).code === 'shutting_down');
  t.equal((await api(1).get('/api/traces')).status, 200, 'it answers until the load balancer has noticed');
});
