import { setTimeout as sleep } from 'node:timers/promises';
import cors from '@fastify/cors';
import fastify from 'fastify';
import { serverClient } from '../../dist/cli/server-client.js';
import { heartbeats } from '../../dist/plugins/heartbeats.js';
import { benchmarkData, BUILDS } from '../support/gates.js';
import { startNginx, withNginx } from '../support/nginx.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

t.test("a build that takes longer than nginx's idle limit still gets its reply", withNginx, async (t) => {
  const server = await startServer(t, { SMARTPERFETTO_SSE_HEARTBEAT_MS: '100' });
  const { builds } = server.services;
  const { create } = builds;
  builds.create = (...args) => create(...args).finally(() => sleep(4500));
  const url = await startNginx(t, server.url, '4s');
  function formOf(files) {
    const body = new FormData();
    for (const [name, content] of Object.entries(files)) body.append('file', new Blob([content]), name);
    for (const field of ['commit', 'branch']) body.append(field, 'main');
    return { method: 'POST', body };
  }
  const results = benchmarkData({ timeToInitialDisplayMs: [100, 101, 102] });
  const [plain, patient] = await Promise.all([
    fetch(url + BUILDS, formOf(results)),
    serverClient(url)(BUILDS, formOf(results)),
    t.rejects(serverClient(url)(BUILDS, formOf({ 'notes.txt': 'x' })), { code: 'empty_build' }),
  ]);
  t.strictSame([plain.status, patient.status], [504, 201]);
  t.equal((await patient.json()).build.commit, 'main');
});

t.test('a page on another origin may read a reply that began early', async (t) => {
  const origin = 'https://app.example.com';
  const app = fastify().register(cors, { origin }).register(heartbeats, { everyMs: 1 });
  app.post('/', async (_request, { raw }) => {
    while (!raw.headersSent) await sleep(1);
    return { done: true };
  });
  t.teardown(() => app.close());
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const reply = await fetch(url, { method: 'POST', headers: { origin, prefer: 'heartbeat' } });
  t.strictSame(
    [reply.status, reply.headers.get('access-control-allow-origin'), await reply.json()],
    [202, origin, { status: 200, body: { done: true } }],
  );
});
