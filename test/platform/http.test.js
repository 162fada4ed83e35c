import { get as httpGet } from 'node:http';
import { once } from 'node:events';
import { buildApp } from '../dist/app.js';
import { loadConfig } from '../dist/services/platform/config.js';
import { contract, operations } from './support/contract.js';
import { readData, realData } from './support/real-data.js';
import { EXPORTING } from './support/replay.js';
import { launchTrace } from './support/scenes.js';
import { startServer } from './support/server.js';
import t from './support/tap.js';

const METRICS_TOKEN = 'a-token-for-the-metrics-of-this-test';
const server = await startServer(t, { SMARTPERFETTO_METRICS_TOKEN: METRICS_TOKEN });

t.test('the routes and their permissions are those of the contract', async (t) => {
  const app = buildApp(server.services);
  const served = new Set();
  app.addHook('onRoute', ({ method, url, config }) => {
    const isOperation = method !== 'HEAD' && !/^\/(docs.*|api\/agent(\/\*)?)?$/.test(url);
    if (isOperation) {
      served.add(
        `${method} ${url.replaceAll(/:(\w+)/g, '{$1}').replace(/\/$/, '')} ${config?.permission ?? 'public'}`,
      );
    }
  });
  await app.ready();
  t.same(
    [...served].sort(),
    operations.map((op) => `${op.method} ${op.path} ${op['x-permission'] ?? 'public'}`).sort(),
  );

  const careless = buildApp(server.services);
  careless.register(async (scope) => scope.get('/forgotten', () => 'open'));
  await t.rejects(careless.ready(), /GET \/forgotten has no permission/);
});

t.test('the contract has every route of the two APIs that it implements', realData, async (t) => {
  const shapeOf = (route) => route.replaceAll(/:\w+|{\w+}/g, '*');
  const ours = new Set(operations.map(({ method, path }) => shapeOf(`${method} ${path}`)));
  const theirs = readData('../contract/routes.txt').toString().trim().split('\n');
  t.equal(theirs.length, 148);
  t.same(
    theirs.filter((route) => !ours.has(shapeOf(route))),
    [],
  );
});

t.test('health, the contract and its page', async (t) => {
  t.match((await server.get('/health')).body, { status: 'OK', version: /^\d+\.\d+\.\d+/ });
  t.match((await server.get('/openapi.json')).body, {
    openapi: '3.1.0',
    paths: { '/api/traces/upload': { post: { deprecated: true } } },
  });
  t.equal((await server.get('/', { redirect: 'manual' })).headers.get('location'), '/docs');
  const page = (await server.get('/docs')).body.toString();
  t.match(page, /<title>Tracehound API/);
  t.same((await (await fetch(`${server.url}/docs/json`)).json()).info.title, contract.info.title);
  t.notMatch(page, /(src|href)="https?:/, 'the page needs no network');
});

t.test('readiness, and metrics for the holder of their token', async (t) => {
  t.equal((await server.get('/ready')).status, 200);
  t.equal((await server.get('/metrics')).status, 401);
  const { body } = await server.as({ authorization: `Bearer ${METRICS_TOKEN}` }).get('/metrics');
  t.match(body.toString(), /^tracehound_\w+_count\{[^}]*"\/ready"[^}]*\} 1$/m);
});

t.test('every failure has the one envelope', async (t) => {
  const post = (body, type = 'application/json') =>
    server.request('POST', '/api/perfetto-sql/sql', { body, headers: { 'content-type': type } });
  const cases = [
    [server.get('/api/nothing'), 404, 'route_not_found'],
    [server.get('/api/traces/%zz'), 400, 'invalid_request'],
    [server.get('/api/workspaces/a%20b/traces'), 400, 'invalid_request'],
    [server.get('/api/skills/constructor'), 404, 'skill_not_found'],
    [post('{"traceId":'), 400, 'invalid_request'],
    [post(''), 400, 'invalid_request'],
    [post('{"traceId":1,"sql":"SELECT 1"}'), 400, 'invalid_request'],
    [post('{"__proto__":{}}'), 400, 'invalid_request'],
    [post('traceId=1', 'application/x-www-form-urlencoded'), 415, 'unsupported_media_type'],
  ];
  for (const [reply, status, code] of cases) {
    const { headers, ...rest } = await reply;
    t.has(rest, { status, body: { success: false, code, requestId: headers.get('x-request-id') } });
  }
  t.match((await post('{"traceId":"a"}')).body.error, /required property 'sql'/);
});

t.test('request ids', async (t) => {
  const idFor = async (headers) => (await server.get('/health', { headers })).headers.get('x-request-id');
  t.match(await idFor({}), /^req-\d+-[\da-f]{8}$/);
  t.equal(await idFor({ 'x-request-id': 'a b<c>', 'x-correlation-id': 'other' }), 'abc');
  t.equal(await idFor({ 'x-amzn-trace-id': 'x'.repeat(200) }), 'x'.repeat(128));
});

t.test('local mode answers only local callers', async (t) => {
  const statusWith = async (headers) =>
    (await once(httpGet(`${server.url}/api/traces`, { headers, agent: false }), 'response'))[0].resume()
      .statusCode;
  t.equal(await statusWith({ host: 'localhost:3000', origin: 'http://[::1]:10000' }), 200);
  for (const headers of [
    { host: 'shop.example' },
    { host: '127.0.0.1.example' },
    { origin: 'https://shop.example' },
    { origin: 'null' },
  ]) {
    t.equal(await statusWith(headers), 403, JSON.stringify(headers));
  }
});

t.test('with an operator key', async (t) => {
  const team = await startServer(t, {
    SMARTPERFETTO_API_KEY: 'test',
    SMARTPERFETTO_FAILED_SIGN_INS_PER_MINUTE: '10000',
    BODY_LIMIT: '1kb',
  });
  for (const { method, path } of operations.filter((operation) => operation['x-permission'])) {
    for (const credential of [{}, { authorization: 'Bearer wrong' }]) {
      const headers = { ...EXPORTING.headers, ...credential };
      t.equal(
        (await team.request(method, path.replaceAll(/[{}]/g, ''), { headers })).status,
        401,
        `${method} ${path}`,
      );
    }
  }
  t.equal((await team.get('/health')).status, 200);
  t.equal((await team.as({ authorization: 'bearer test' }).upload(launchTrace())).userId, 'api-key-9f86d081');
  const operator = team.as({ 'x-api-key': 'test' });
  t.equal((await operator.get('/api/traces')).body.traces.length, 1);
  t.has(await operator.sql('a', 'x'.repeat(2000)), { status: 413, body: { code: 'body_too_large' } });
});

t.test('workspaces and tenants see nothing of each other', async (t) => {
  const { id, sha256 } = await server.upload(launchTrace());
  await server.run('startup_analysis', id);
  for (const headers of [{ 'x-workspace-id': 'other' }, { 'x-tenant-id': 'other' }]) {
    const other = server.as(headers);
    const attempts = [
      other.get(`/api/traces/${id}`),
      other.get(`/api/traces/${id}/file`),
      other.delete(`/api/traces/${id}`),
      other.sql(id, 'SELECT 1'),
      other.tryRun('startup_analysis', id),
    ];
    t.same(
      (await Promise.all(attempts)).map(({ status }) => status),
      [404, 404, 404, 404, 404],
    );
    t.same((await other.get('/api/traces')).body.traces, []);
    t.same((await other.get('/api/traces/stats')).body.stats.processors.items, []);
  }
  const tenant = server.as({ 'x-tenant-id': 'other' });
  t.notOk(
    (await tenant.run('startup_analysis', (await tenant.upload(launchTrace())).id)).cached,
    'no result is shared',
  );
  t.equal(server.stores.files().filter((name) => name === sha256).length, 2, 'nor any file');
});

t.test('a wrong setting is named', async (t) => {
  t.throws(
    () => loadConfig({ SMARTPERFETTO_QUERY_TIMEOUT_MS: '5s' }),
    /SMARTPERFETTO_QUERY_TIMEOUT_MS must be a whole number/,
  );
  t.throws(() => loadConfig({ BODY_LIMIT: '5 parsecs' }), /BODY_LIMIT must be a size/);
  t.equal(loadConfig({ SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: '5' }).maxUploadBytes, 16 << 20);
});
