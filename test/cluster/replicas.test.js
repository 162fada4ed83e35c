// What begins on one process of a cluster goes on at any other.
import { AGENT, dataOf } from '../support/agent.js';
import { runGate } from '../support/gates.js';
import { callTool, failWith, startMockModel } from '../support/model.js';
import {
  claudeLog,
  EXPORTING,
  importRun,
  prepare,
  say,
  TEAM_PREVIEWS,
  tryPreview,
  unzip,
} from '../support/replay.js';
import { BATCHES, readEvents, WORKSPACE } from '../support/runs.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';
import { openViewer, viewerAt } from '../support/viewer.js';
import { filesIn, hashOf, metricsOf, readiness, startCluster, TENANT, total } from './deployment.js';
import { until } from './stores.js';
import { eventsOf, isTerminal } from './traffic.js';

const RATE_LIMIT = 300;
const USAGE = { input_tokens: 700, output_tokens: 30 };
const model = await startMockModel(t);
const { seaweed, servers, workers, startWorker, traffic, api, holderOf, startStalledBatch } =
  await startCluster(t, {
    SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: String(RATE_LIMIT),
    SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: '127.0.0.1',
    // Longer than the test: a server that is told to stop is still there to be asked.
    SMARTPERFETTO_DRAIN_DELAY_MS: '600000',
    SMARTPERFETTO_SHUTDOWN_GRACE_MS: '240000',
  });
const [{ id: traceId }] = await traffic.uploadMany(2);
const { provider } = await succeed(api().post(`${WORKSPACE}/providers`, model.profile()));
await succeed(api().post(`${WORKSPACE}/providers/${provider.id}/activate`));

/** Asks the first server. The model calls a tool, and then holds its answer back until `release`. */
async function askSlowModel() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  model.script(async ({ toolResults }) =>
    toolResults.length === 0
      ? { ...callTool('execute_sql', { sql: 'SELECT count(*) AS slices FROM slice' }), usage: USAGE }
      : released.then(() => ({ content: 'The trace has slices.', usage: USAGE })),
  );
  const started = await succeed(
    api(0).post(`${AGENT}/analyze`, { traceId, query: 'What is in this trace?' }),
  );
  await until('the model is asked again', () => model.requests.length === 2);
  return { ...started, release, stream: `${AGENT}/runs/${started.runId}/stream` };
}

t.test('replicas that start together migrate once', async (t) => {
  const logs = [...servers, ...workers].flatMap(({ logs }) => logs);
  t.equal(logs.filter(({ msg }) => msg === 'database migrated').length, 1);
  t.strictSame(
    logs.filter(({ level }) => level >= 50),
    [],
  );
  t.equal((await fetch(`${workers[0].url}/api/traces`)).status, 404, 'a worker serves no API');
});

t.test("a gate's traces are spread over the workers", async (t) => {
  const ids = (await traffic.uploadMany(20)).map(({ id }) => id);
  const request = { baseline: { traceIds: ids.slice(0, 10) }, candidate: { traceIds: ids.slice(10) } };
  const gate = await runGate(api(), request);
  // The candidate's traces were built 10 ms slower, one for one.
  const [{ metrics }] = gate.benchmarks;
  t.equal(metrics.find(({ key }) => key === 'startup.fully_drawn_ms').delta, 10);
  t.ok((await total(workers, 'helped_analyses_total')) > 0);
  t.equal(
    await total(servers, 'cache_lookups_total{cache="results",outcome="miss"}'),
    0,
    'and none to a server',
  );
});

t.test("a batch's traces are spread over the workers, and either server can cancel it", async (t) => {
  const helpedBefore = await total(workers, 'helped_analyses_total');
  const batch = await startStalledBatch(16);
  t.teardown(batch.release);
  await until(
    'a second worker has helped',
    async () => (await total(workers, 'helped_analyses_total')) > helpedBefore,
  );
  const { body } = await api(1 - servers.indexOf(batch.server)).post(`${BATCHES}/${batch.id}/cancel`);
  await batch.ended;
  t.equal(body.run.status, 'cancelled');
  t.strictSame(
    batch.events.filter(isTerminal).map(({ event }) => event),
    ['run_cancelled'],
  );
});

t.test(
  'a worker answers with the provider that a server stored, and the other server resumes the stream',
  async (t) => {
    const { stream, release } = await askSlowModel();
    const head = await readEvents(api(0), stream, { isLast: ({ event }) => event === 'data' });
    const tail = readEvents(api(1), stream, { headers: { 'last-event-id': String(head.at(-1).id) } });
    release();
    t.match(dataOf(await tail, 'analysis_completed'), [{ conclusion: 'The trace has slices.' }]);
    const idsOf = (events) => events.map(({ id }) => id).filter(Boolean);
    t.strictSame(idsOf([...head, ...(await tail)]), idsOf(await readEvents(api(0), stream)));

    model.script(() => failWith(401));
    await api(1).post(`${WORKSPACE}/providers/${provider.id}/test`);
    const counts = await Promise.all([
      total(workers, 'model_calls_total{outcome="answered"}'),
      total(workers, 'model_tokens_total{direction="input"}'),
      total(workers, 'model_tokens_total{direction="output"}'),
      total([servers[1]], 'model_calls_total{outcome="failed"}'),
    ]);
    t.strictSame(counts, [2, 1400, 60, 1], 'each process counts its own calls');
  },
);

t.test("the other server cancels a model's run", async (t) => {
  const { sessionId, runId, stream, release } = await askSlowModel();
  t.teardown(release);
  const events = readEvents(api(0), stream);
  t.hasStrict(await succeed(api(1).post(`${AGENT}/${sessionId}/cancel`, { runId })), {
    outcome: 'cancelled',
  });
  t.equal(dataOf(await events, 'analysis_cancelled').length, 1);
  await until(
    'the worker has let go',
    async () => (await total(workers, 'run_attempts_total{kind="analysis",outcome="cancelled"}')) === 1,
  );
  t.equal(
    await total(workers, 'run_attempts_total{kind="analysis",outcome="completed"}'),
    1,
    'the one before',
  );
});

t.test('a viewer goes on at the other server', async (t) => {
  const viewer = await openViewer(api(0), traceId);
  const count = 'SELECT count(*) FROM slice';
  const [expected] = await api(0).rows(traceId, count);
  t.strictSame(await viewer.integers(count), expected);
  t.strictSame(await viewerAt(api(1), viewer).integers(count), expected);
});

t.test('a replay preview is read and discarded at the other server', async (t) => {
  const run = await importRun(api(0), claudeLog([say('Hello')]));
  const { preview, path, download } = await prepare(api(0), run, {}, TEAM_PREVIEWS);
  t.equal((await tryPreview(api(1), run, {}, TEAM_PREVIEWS)).status, 409);
  const zip = await succeed(api(1).get(download));
  t.equal(hashOf(zip), preview.zip_sha256);
  t.strictSame(await succeed(api(1).get(`${path}/files/en/index.html`)), (await unzip(zip))['en/index.html']);
  t.equal((await api(1).delete(path, EXPORTING)).status, 204);
  t.equal((await api(0).get(path)).status, 410);
  await until(
    'its ZIP has left the bucket',
    async () => !(await seaweed.keys()).join().includes(preview.zip_sha256),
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
  t.strictSame([countOf(404), countOf(429)], [RATE_LIMIT, 20]);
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

t.test("metrics are the operator's, and name no tenant", async (t) => {
  t.strictSame([(await servers[0].get('/metrics')).status, (await api().get('/metrics')).status], [401, 401]);
  const text = await metricsOf(servers[0]);
  t.match(
    text,
    /^tracehound_http_request_duration_seconds_count{.*route="\/api\/traces\/:\w+",status="404"} [1-9]\d*$/m,
  );
  t.match(text, /^tracehound_queue_jobs_waiting 0$[^]*^tracehound_engine_threads 1$/m);
  t.notMatch(text + (await metricsOf(workers[0])), new RegExp(`${TENANT}|default-workspace|[\\da-f]{8}-`));
  t.equal(await total(workers, 'run_attempts_total{kind="batch",outcome="cancelled"}'), 1);
});

t.test("at SIGTERM a worker finishes a model's run", async (t) => {
  const { runId, stream, release } = await askSlowModel();
  const holder = await holderOf(runId);
  const exited = holder.stop('SIGTERM');
  await until('the worker says so', async () => (await readiness(holder)).code === 'shutting_down');
  release();
  const [result] = dataOf(await readEvents(api(1), stream), 'analysis_completed');
  t.match(result.conclusion, 'The trace has slices.');
  t.strictSame([await exited, model.requests.length], [0, 2]);
  workers.splice(workers.indexOf(holder), 1, await startWorker());
});

t.test('at SIGTERM a worker hands a batch over, and a server says that it is not ready', async (t) => {
  const batch = await startStalledBatch(4);
  const holder = await holderOf(batch.id);
  const exited = holder.stop('SIGTERM');
  await until('the other worker has taken it over', () => eventsOf(batch, 'run_started').length >= 2);
  await batch.release();
  t.equal(await exited, 0);
  await batch.ended;
  t.hasStrict(batch.events.at(-1), { data: { status: 'completed' } });

  void servers[1].stop('SIGTERM');
  await until('the server says so', async () => (await readiness(servers[1])).code === 'shutting_down');
  t.equal((await api(1).get('/api/traces')).status, 200, 'it answers until the load balancer has noticed');
});
