import { once } from 'node:events';
import { newSecret } from '../../dist/services/webhooks/core/signature.js';
import { post } from '../../dist/services/webhooks/post.js';
import { answering, hanging, startReceiver } from '../support/receiver.js';
import t from '../support/tap.js';

const send = (url, { privateRanges, signal = new AbortController().signal, timeoutMs } = {}) =>
  post({ url, secrets: [newSecret()], privateRanges }, { id: 'msg_1', body: '{}' }, signal, timeoutMs);

t.test('only a 2xx delivers, and a redirect is not followed', async (t) => {
  const [receiver, elsewhere] = [await startReceiver(t), await startReceiver(t)];
  for (const [statusCode, outcome] of [
    [200, 'delivered'],
    [299, 'delivered'],
    [302, 'redirected'],
    [307, 'redirected'],
    [401, 'rejected'],
    [500, 'rejected'],
  ]) {
    receiver.answer = answering(statusCode, { location: elsewhere.url }, 'private words');
    t.strictSame(await send(receiver.url), { outcome, statusCode, pauseSeconds: 0 });
  }
  t.strictSame([receiver.requests.length, elsewhere.requests.length], [6, 0]);
});

t.test('a reply that never ends is not waited for', async (t) => {
  let closed;
  const receiver = await startReceiver(t, (response) => {
    closed = once(response, 'close');
    response.write('and so on');
  });
  t.equal((await send(receiver.url)).outcome, 'delivered');
  await t.resolves(closed);
});

t.test('silence, a broken connection and a shutdown are told apart', async (t) => {
  const receiver = await startReceiver(t, hanging);
  t.strictSame(await send(receiver.url, { timeoutMs: 50 }), { outcome: 'timeout' });

  const shutdown = new AbortController();
  receiver.answer = () => shutdown.abort();
  await t.rejects(send(receiver.url, { signal: shutdown.signal }), { name: 'AbortError' });

  receiver.answer = (response) => response.destroy();
  t.strictSame(await send(receiver.url), { outcome: 'unreachable' });
});

t.test('the address is checked as it connects, by number and by name', async (t) => {
  const receiver = await startReceiver(t);
  for (const url of [receiver.url, receiver.url.replace('127.0.0.1', 'localhost')])
    t.strictSame(await send(url, { privateRanges: [] }), { outcome: 'address_refused' }, url);
  t.strictSame(receiver.requests, []);
  t.equal((await send(receiver.url, { privateRanges: ['127.0.0.1/32'] })).outcome, 'delivered');
});
