// The command line's calls. test/cluster/proxy.test.js sends them through a real proxy.
import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { outboundFetch } from '../../dist/cli/network.js';
import { proxyFor } from '../../dist/cli/proxies.js';
import { serverClient } from '../../dist/cli/server-client.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import t from '../support/tap.js';

const UNSET = {
  https_proxy: '',
  http_proxy: '',
  no_proxy: '',
  HTTPS_PROXY: '',
  HTTP_PROXY: '',
  NO_PROXY: '',
};
const BOTH = { HTTPS_PROXY: 'http://secure:1', HTTP_PROXY: 'plain:2' };
const routeOf = (url, settings) => proxyFor(new URL(url), loadConfig({ ...UNSET, ...settings }).proxies);

async function serve(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

t.test('each scheme has its proxy, and lower case wins', async (t) => {
  t.equal(routeOf('https://perf.test', BOTH).origin, 'http://secure:1');
  t.equal(routeOf('http://perf.test', BOTH).origin, 'http://plain:2');
  t.equal(routeOf('https://perf.test', { ...BOTH, https_proxy: 'lower:3' }).origin, 'http://lower:3');
  t.equal(routeOf('http://perf.test', { http_proxy: 'lower:4' }).origin, 'http://lower:4');
  t.equal(routeOf('https://perf.test', { HTTP_PROXY: 'plain:2' }), undefined);
  t.equal(routeOf('https://perf.test', { ...BOTH, no_proxy: 'test', NO_PROXY: 'other' }), undefined);
});

t.test('NO_PROXY', async (t) => {
  for (const [NO_PROXY, direct, proxied] of [
    ['*', ['perf.test', '10.1.1.1'], []],
    ['corp.test', ['corp.test', 'a.b.CORP.test.'], ['evilcorp.test', 'corp.test.evil']],
    ['x, .Corp.test *.lab.test', ['corp.test', 'a.corp.test', 'a.lab.test'], ['slab.test']],
    ['perf.test:8443,ci.test:443', ['perf.test:8443', 'ci.test'], ['perf.test', 'ci.test:8443']],
    ['10.0.0.0/8,192.168.1.1,1.5', ['10.9.8.7', '192.168.1.1'], ['11.0.0.1', '192.168.1.5', '10.test']],
    [
      'fd00::/8,[2001:db8::1]:443,2001:db8::2',
      ['[fd00::5]', '[2001:db8::1]', '[2001:db8::2]'],
      ['[fe80::1]'],
    ],
    ['10.0.0.0/99,/,:', ['localhost', 'a.localhost', '127.0.0.2:3000', '[::1]', '0.0.0.0'], ['10.0.0.1']],
  ]) {
    const isDirect = (host) => !routeOf(`https://${host}`, { ...BOTH, NO_PROXY });
    t.strictSame([...direct, ...proxied].filter(isDirect), direct, NO_PROXY);
  }
});

t.test('any credentials arrive as they were meant, and none is ever shown', async (t) => {
  const words = fc.string({ unit: 'grapheme', minLength: 1 });
  const property = fc.property(words, words, (user, password) => {
    const https = `http://${encodeURIComponent(user)}:${encodeURIComponent(password)}@proxy:1`;
    const { origin, headers } = proxyFor(new URL('https://perf.test'), { https, exceptions: [] });
    const sent = Buffer.from(headers['proxy-authorization'].slice('Basic '.length), 'base64').toString();
    return origin === 'http://proxy:1' && sent === `${user}:${password}`;
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 17 }));
  for (const HTTPS_PROXY of [
    'socks5://u:hunter2@proxy:1',
    'http://u:12/hunter2@proxy:1',
    'http://u:hunter2@:x',
  ]) {
    t.throws(() => routeOf('https://perf.test', { HTTPS_PROXY }), {
      message: /^HTTPS_PROXY must(?!.*hunter2)/,
    });
    t.equal(routeOf('https://localhost', { HTTPS_PROXY }), undefined, 'a call that needs no proxy goes on');
  }
});

t.test('each failure is told for what it is', async (t) => {
  const replies = {
    '/moved': (response) => response.writeHead(301, { location: '/elsewhere' }).end(),
    '/sign-in': (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
    '/dropped': (response) => response.destroy(),
    '/cut': (response) => response.write('{"a', () => response.destroy()),
    '/slow': (response) => response.writeHead(504).end('<html>'),
    '/large': (response) => response.writeHead(413).end('null'),
    '/full': (response) => response.writeHead(413).end('{"code":"trace_too_large","error":"Send less."}'),
  };
  const asked = [];
  const url = await serve(
    t,
    (request, response) => asked.push(request.url) && replies[request.url](response),
  );
  const post = async (server, path = '/') => (await serverClient(server)(path, { method: 'POST' })).json();
  for (const [path, message] of Object.entries({
    '/moved': /answered with a redirect/,
    '/sign-in': /a web page that is not Tracehound's/,
    '/dropped': /was lost before its reply was complete/,
    '/cut': /was lost before its reply was complete/,
    '/slow': /504: .* stopped waiting for the server/,
    '/large': /413: .* limit on a request's size in the proxy/,
    '/full': /413: Send less\.$/,
  }))
    await t.rejects(post(url, path), { message }, path);
  t.strictSame(asked, Object.keys(replies), 'no POST is sent twice');
  await t.rejects(post(url.replace('http', 'https')), { message: /^TLS with .* failed: [\w ]+\. Check/ });
  for (const server of ['perf.test:3000', url.replace('//', '//user:hunter2@')])
    await t.rejects(post(server), { message: /^An address must begin with http(?!.*hunter2)/ });
  await t.rejects(outboundFetch(url, { signal: AbortSignal.abort() }), { name: 'AbortError' });
});

t.test('a GET outlasts a lost connection and a bad gateway', async (t) => {
  const replies = [
    (response) => response.destroy(),
    (response) => response.writeHead(502).end(),
    (response) => response.end('"done"'),
  ];
  const url = await serve(t, (_request, response) => replies.shift()(response));
  t.equal(await (await serverClient(url)('/')).json(), 'done');
});

t.test('an hour of silence, before the reply or within it, ends no call', async (t) => {
  const { default: timers } = await import('undici/lib/util/timers.js');
  const passAnHour = async () => {
    for (let tick = 0; tick < 3; tick++) timers.tick(1_200_000);
    await new Promise(setImmediate);
  };
  let onRequest;
  const arrived = new Promise((resolve) => (onRequest = resolve));
  const call = serverClient(await serve(t, (_request, response) => onRequest(response)));
  const pending = call('/', { method: 'POST' });
  const response = await arrived;
  await passAnHour();
  response.write('"do');
  const body = (await pending).json();
  await passAnHour();
  response.end('ne"');
  t.equal(await body, 'done');
});
