import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

export const SUCCESSES = join(import.meta.dirname, '../../.tap/successes.txt');

/** Notes each operation that `app` answers with a success, for check-successes.js. */
export function noteSuccesses(app) {
  mkdirSync(join(SUCCESSES, '..'), { recursive: true });
  const noted = new Set();
  const note = ({ routeOptions }, { statusCode }) => {
    const id = routeOptions.schema?.operationId;
    if (!id || statusCode >= 400 || noted.has(id)) return;
    noted.add(id);
    appendFileSync(SUCCESSES, `${id}\n`);
  };
  // A stream may end with no response to hook.
  app.addHook('onRequest', async (request, reply) => {
    reply.raw.once('close', () => reply.raw.headersSent && note(request, reply.raw));
  });
}
