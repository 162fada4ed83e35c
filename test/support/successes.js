import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { operations } from './contract.js';

/** Notes each operation that `app` answers with a success. */
export function noteSuccesses(app) {
  if (!process.env.TEST_SUCCESSES) return;
  const noted = new Set();
  const note = ({ routeOptions }, { statusCode }) => {
    const id = routeOptions.schema?.operationId;
    if (!id || statusCode >= 400 || noted.has(id)) return;
    noted.add(id);
    appendFileSync(process.env.TEST_SUCCESSES, `${id}\n`);
  };
  app.addHook('onRoute', (route) => {
    const { wsHandler } = route;
    if (!wsHandler) return;
    route.wsHandler = (socket, request) => {
      note(request, { statusCode: 101 });
      return wsHandler(socket, request);
    };
  });
  // A stream may end with no response to hook.
  app.addHook('onRequest', async (request, reply) => {
    reply.raw.once('close', () => reply.raw.headersSent && note(request, reply.raw));
  });
}

/** Throws unless each operation of the contract has been noted, by any test process. */
export function requireEverySuccess() {
  // A legacy path has the handler of its workspace path.
  const handlerOf = (operationId) => operationId.replace(/Legacy$/, '');
  const succeeded = new Set(readFileSync(process.env.TEST_SUCCESSES, 'utf8').split('\n').map(handlerOf));
  // MCP spells "there is no stream" as 405, so one operation has no success to give.
  const due = operations.filter(({ responses }) => Object.keys(responses).some((status) => status < 400));
  const untested = due.filter(({ operationId }) => !succeeded.has(handlerOf(operationId)));
  const listed = untested.map(({ method, path }) => `${method} ${path}`).join('\n');
  assert(untested.length === 0, `No test got a success from:\n${listed}`);
  console.log(`Each of the ${due.length} operations answered a test with a success.`);
}
