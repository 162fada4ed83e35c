// The command line behind Squid. Only the proxy knows the server's name, so a call that passed it by would fail.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { spawnCommand } from '../support/command.js';
import t from '../support/tap.js';
import { createAuthority } from './certificates.js';
import { freePort } from '../support/free-port.js';
import { run, until } from './stores.js';

const PASSWORD = 'p@ss/w:rd';
const folder = mkdtempSync(join(tmpdir(), 'tracehound-proxy-'));
// Started by root, Squid becomes another user.
chmodSync(folder, 0o755);
const save = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return server.address().port;
}

const requests = [];
async function answer(request, response) {
  requests.push({ ...request.headers, body: await text(request) });
  response.end(JSON.stringify({ logs: [], added_records: 1, run: { id: 'the-run' } }));
}
const authority = createAuthority(folder);
const { cert, key } = authority.issue('perf.test');
const tlsPort = await listening(
  createHttpsServer({ cert: readFileSync(cert), key: readFileSync(key) }, answer),
);
const plainPort = await listening(createHttpServer(answer));
const [secure, plain] = [`https://perf.test:${tlsPort}`, `http://perf.test:${plainPort}`];

const address = `127.0.0.1:${await freePort()}`;
const { stdout: hash } = await run('openssl', ['passwd', '-apr1', PASSWORD]);
// As in Squid's own configuration, it tunnels only to the port of TLS. It asks no name server.
const configuration = `
  http_port ${address}
  hosts_file ${save('hosts', '127.0.0.1 perf.test other.test\n')}
  udp_incoming_address 127.0.0.1
  visible_hostname proxy.test
  auth_param basic program /usr/lib/squid/basic_ncsa_auth ${save('users', `ci:${hash}`)}
  acl known proxy_auth REQUIRED
  acl tls_ports port ${tlsPort}
  http_access deny CONNECT !tls_ports
  http_access allow known
  cache deny all
  pinger_enable off
  netdb_filename none
  pid_filename none
  access_log none
  cache_log /dev/null
  shutdown_lifetime 0 seconds
`;
const squid = spawn('/usr/sbin/squid', [
  '-N',
  '-d1',
  '-n',
  `t${process.pid}`,
  '-f',
  save('conf', configuration),
]);
const exited = once(squid, 'exit');
let log = '';
squid.stderr.on('data', (line) => (log += line));
t.teardown(async () => {
  squid.kill();
  await exited;
  rmSync(folder, { recursive: true });
});
await until('Squid listens', () => squid.exitCode !== null || log.includes('Accepting HTTP'));
if (squid.exitCode !== null) throw new Error(log);

const proxy = `http://ci:${encodeURIComponent(PASSWORD)}@${address}`;
const NODE_EXTRA_CA_CERTS = authority.cert;
const upload = (server, env) =>
  spawnCommand(['replay', 'import', save('log.jsonl', 'the log'), '--server', server], {
    env: { SMARTPERFETTO_API_KEY: 'k'.repeat(32), ...env },
  });

t.test("an upload arrives with the server's key, and without the proxy's", async (t) => {
  for (const [server, env] of [
    [secure, { HTTPS_PROXY: proxy, NODE_EXTRA_CA_CERTS }],
    [plain, { http_proxy: proxy }],
    [`http://127.0.0.1:${plainPort}`, { HTTP_PROXY: address }],
  ]) {
    t.hasStrict(await upload(server, env), { status: 0, stdout: 'the-run\n', stderr: 'New records: 1\n' });
    const [request] = requests.splice(0);
    t.match(request, { host: new URL(server).host, authorization: /^Bearer k+$/, body: /the log/ });
    t.equal(request['proxy-authorization'], undefined);
  }
});

t.test('a failure names the side that failed', async (t) => {
  const rude = await listening(createServer((socket) => socket.once('data', () => socket.end())));
  const gone = await freePort();
  for (const [server, env, message] of [
    [secure, { HTTPS_PROXY: proxy }, /certificate of https:\/\/perf.* not trusted.*NODE_EXTRA_CA_CERTS/],
    [
      secure.replace('perf', 'other'),
      { HTTPS_PROXY: proxy, NODE_EXTRA_CA_CERTS },
      /not valid: .*other\.test/,
    ],
    [secure, { HTTPS_PROXY: address }, /proxy .* wants credentials/],
    [plain, { HTTP_PROXY: `ci:hunter2@${address}` }, /proxy .* refused the credentials. Write HTTP_PROXY/],
    [plain.replace('http', 'https'), { HTTPS_PROXY: proxy }, /proxy .* answered 403 .*NO_PROXY/],
    [secure, { HTTPS_PROXY: `ci:hunter2@127.0.0.1:${gone}` }, /Cannot reach the proxy .*Check HTTPS_PROXY/],
    [secure, { HTTPS_PROXY: `127.0.0.1:${rude}` }, /proxy .* opened no tunnel/],
    [`http://127.0.0.1:${gone}`, {}, /Cannot reach http.*ECONNREFUSED/],
  ]) {
    const { status, stderr } = await upload(server, env);
    t.equal(status, 1);
    t.match(
      stderr,
      new RegExp(`^tracehound: (?!.*(hunter2|${encodeURIComponent(PASSWORD)})).*${message.source}`),
    );
  }
  t.strictSame(requests, []);
});
