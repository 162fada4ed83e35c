import { buildApp } from '../../dist/app.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { operations } from '../support/contract.js';
import { readData, specifiedRoutes } from '../support/real-data.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();

t.test('the routes and their permissions are those of the contract', async (t) => {
  const app = buildApp(server.services);
  await app.ready();
  const served = new Set(
    app.knownRoutes
      .filter(
        ({ method, url, config }) =>
          method !== 'HEAD' && !config?.isPage && !/^\/(docs.*|api\/agent(\/\*)?)$/.test(url),
      )
      .map(
        ({ method, url, config }) =>
          `${method} ${url.replaceAll(/:(\w+)/g, '{$1}').replace(/\/$/, '')} ${config?.permission ?? 'public'}`,
      ),
  );
  t.strictSame(
    [...served].sort(),
    operations.map((op) => `${op.method} ${op.path} ${op['x-permission'] ?? 'public'}`).sort(),
  );

  const careless = buildApp(server.services);
  careless.register(async (scope) => scope.get('/forgotten', () => 'open'));
  await t.rejects(careless.ready(), /GET \/forgotten has no permission/);
});

t.test('the contract has every route of the two APIs that it implements', specifiedRoutes, async (t) => {
  const shapeOf = (route) => route.replaceAll(/:\w+|{\w+}/g, '*');
  const ours = new Set(operations.map(({ method, path }) => shapeOf(`${method} ${path}`)));
  const theirs = readData('../contract/routes.txt').toString().trim().split('\n');
  t.equal(theirs.length, 148);
  t.strictSame(
    theirs.filter((route) => !ours.has(shapeOf(route))),
    [],
  );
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
    t.hasStrict(rest, { status, body: { success: false, code, requestId: headers.get('x-request-id') } });
  }
  t.match((await post('{"traceId":"a"}')).body.error, /required property 'sql'/);
});

t.test('request ids', async (t) => {
  const idFor = async (headers) => (await server.get('/health', { headers })).headers.get('x-request-id');
  t.match(await idFor({}), /^req-\d+-[\da-f]{8}$/);
  t.equal(await idFor({ 'x-request-id': 'a b<c>', 'x-correlation-id': 'other' }), 'abc');
  t.equal(await idFor({ 'x-amzn-trace-id': 'x'.repeat(200) }), 'x'.repeat(128));
});

t.test('a wrong setting is named', async (t) => {
  t.throws(
    () => loadConfig({ SMARTPERFETTO_QUERY_TIMEOUT_MS: '5s' }),
    /SMARTPERFETTO_QUERY_TIMEOUT_MS must be a whole number/,
  );
  t.throws(() => loadConfig({ BODY_LIMIT: '5 parsecs' }), /BODY_LIMIT must be a size/);
  t.equal(loadConfig({ SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: '5' }).maxUploadBytes, 16 << 20);
});
