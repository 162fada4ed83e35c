import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadConfig } from '../../dist/services/platform/config.js';
import { createUpdates } from '../../dist/services/updates/updates.js';

export const MANIFEST = {
  name: 'hound',
  version: '1.2.0',
  repository: { type: 'git', url: 'git+https://github.com/example/hound.git' },
};

/**
 * Stands in for GitHub and npm on loopback, with a clock of its own. `install` gives the server a new update
 * service, as a restart would, whose every request comes here.
 */
export async function startReleaseHost(t, server) {
  const dataDir = mkdtempSync(join(tmpdir(), 'updates-'));
  const listener = createServer((request, response) => host.respond(response, request));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => {
    listener.close().closeAllConnections();
    rmSync(dataDir, { recursive: true });
  });
  const host = {
    /** The addresses that the service meant to call. */
    asked: [],
    time: Date.UTC(2030, 0),
    answer(body, status = 200, headers = {}) {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      host.respond = (response) => response.writeHead(status, headers).end(text);
    },
    install({ manifest, distribution = 'source', check = 'on', timeoutMs = 60_000, folder = '' } = {}) {
      const config = loadConfig({
        SMARTPERFETTO_UPDATE_CHECK: check,
        SMARTPERFETTO_BACKEND_DATA_DIR: join(dataDir, folder),
      });
      const toLoopback = (url, init) => {
        host.asked.push(url);
        return fetch(`http://127.0.0.1:${listener.address().port}${new URL(url).pathname}`, init);
      };
      const installation = { manifest: { ...MANIFEST, ...manifest }, distribution };
      const network = { fetch: toLoopback, timeoutMs, now: () => host.time };
      Object.assign(server.services.updates, createUpdates({ config }, { installation, network }));
    },
  };
  return host;
}
