import { setTimeout as sleep } from 'node:timers/promises';
import { serverClient } from '../../dist/cli/server-client.js';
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
