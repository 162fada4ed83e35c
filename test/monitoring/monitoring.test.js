import { contract } from '../support/contract.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

const METRICS_TOKEN = 'a-token-for-the-metrics-of-this-test';
const server = await startServer(t, { SMARTPERFETTO_METRICS_TOKEN: METRICS_TOKEN });

t.test('health, the contract and its page', async (t) => {
  t.match((await server.get('/health')).body, { status: 'OK', version: /^\d+\.\d+\.\d+/ });
  t.match((await server.get('/openapi.json')).body, {
    openapi: '3.1.0',
    paths: { '/api/traces/upload': { post: { deprecated: true } } },
  });
  const page = (await server.get('/docs')).body.toString();
  t.match(page, /<title>Tracehound API/);
  t.strictSame((await (await fetch(`${server.url}/docs/json`)).json()).info.title, contract.info.title);
  t.notMatch(page, /(src|href)="https?:/, 'the page needs no network');
});

t.test('readiness, and metrics for the holder of their token', async (t) => {
  t.equal((await server.get('/ready')).status, 200);
  t.equal((await server.get('/metrics')).status, 401);
  const { body } = await server.as({ authorization: `Bearer ${METRICS_TOKEN}` }).get('/metrics');
  t.match(body.toString(), /^tracehound_\w+_count\{[^}]*"\/ready"[^}]*\} 1$/m);
});
