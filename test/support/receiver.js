import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';

export const WEBHOOKS = '/api/workspaces/default-workspace/webhooks';

export const answering = (status, headers, body) => (response) =>
  response.writeHead(status, headers).end(body);
export const hanging = () => {};

/** The payload of a request, as the specification's own library accepts it. It throws on a wrong signature. */
export const verified = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

/** A webhook's receiver on loopback, until `t` ends. It notes each request, and then does `answer`. */
export async function startReceiver(t, answer = answering(204)) {
  const server = createServer(async (request, response) => {
    const { url: path, method, headers } = request;
    receiver.requests.push({ path, method, headers, body: await text(request), at: Date.now() });
    receiver.answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const receiver = {
    url: `http://127.0.0.1:${port}`,
    requests: [],
    answer,
    /** The requests, once there are so many. */
    async received(count) {
      for (const until = Date.now() + 60_000; receiver.requests.length < count; await sleep(10))
        if (Date.now() > until) throw new Error(`${receiver.requests.length} requests came, not ${count}.`);
      return receiver.requests;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
    restart: () => once(server.listen(port, '127.0.0.1'), 'listening'),
  };
  t.teardown(receiver.stop);
  return receiver;
}
