import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** A caller may ask for several before it listens on any. */
const given = new Set();

/** Below the ports of outgoing connections, one of which could otherwise take it during a restart. */
export async function freePort() {
  const port = randomInt(12_000, 32_000);
  if (given.has(port)) return freePort();
  given.add(port);
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch {
    return freePort();
  }
  await once(server.close(), 'close');
  return port;
}
