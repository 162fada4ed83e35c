import { once } from 'node:events';
import { get as httpGet } from 'node:http';
import { operations } from '../support/contract.js';
import { EXPORTING } from '../support/replay.js';
import { launchTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();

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
  t.hasStrict(await operator.sql('a', 'x'.repeat(2000)), { status: 413, body: { code: 'body_too_large' } });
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
    t.strictSame(
      (await Promise.all(attempts)).map(({ status }) => status),
      [404, 404, 404, 404, 404],
    );
    t.strictSame((await other.get('/api/traces')).body.traces, []);
    t.strictSame((await other.get('/api/traces/stats')).body.stats.processors.items, []);
  }
  const tenant = server.as({ 'x-tenant-id': 'other' });
  t.notOk(
    (await tenant.run('startup_analysis', (await tenant.upload(launchTrace())).id)).cached,
    'no result is shared',
  );
  t.equal(server.stores.files().filter((name) => name === sha256).length, 2, 'nor any file');
});
