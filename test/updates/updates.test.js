import { readFileSync } from 'node:fs';
import { startReleaseHost } from '../support/release-host.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { eventually, succeed } from '../support/teams.js';

const server = await startServer(t, { SMARTPERFETTO_UPDATE_CHECK: 'off' });
const read = (path) => succeed(server.get(path));

const status = () => read('/api/application-update/status');
const check = (body) => succeed(server.post('/api/application-update/check', body));
const release = (tag_name) => ({
  tag_name,
  published_at: '2029-12-01T10:00:00Z',
  html_url: 'https://elsewhere.example',
});
const [MINUTE, HOUR] = [60_000, 3_600_000];

t.test('no call is made when the check is off, or has no repository to ask about', async (t) => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
  t.hasStrict(await status(), { state: 'disabled', current: { version, target: { os: process.platform } } });
  const host = await startReleaseHost(t, server);
  host.answer(release('v1.3.0'));
  for (const [options, state, calls] of [
    [{ check: 'off' }, 'disabled', 0],
    [{ manifest: { repository: undefined }, distribution: 'npm' }, 'unsupported_channel', 0],
    [{ manifest: { repository: 'https://git.example/example/hound' } }, 'unsupported_channel', 0],
    [{ manifest: { repository: 'example/hound' } }, 'update_available', 1],
  ]) {
    host.install(options);
    t.strictSame([(await check()).state, (await status()).state, host.asked.length], [state, state, calls]);
  }
});

t.test('checks are shared and cached, and the last good answer outlives failures and restarts', async (t) => {
  const host = await startReleaseHost(t, server);
  const held = new Promise((resolve) => (host.respond = resolve));
  host.install();
  t.equal((await status()).state, 'checking', 'status does not wait');
  const checks = Promise.all([check({ url: 'https://elsewhere.example' }), check()]);
  const response = await held;
  await status();
  response.end(JSON.stringify(release('v1.10.0')));
  const [found, shared] = await checks;
  t.hasStrict(found, {
    state: 'update_available',
    stale: false,
    latest: { version: '1.10.0', releaseUrl: 'https://github.com/example/hound/releases/tag/v1.10.0' },
    action: { kind: 'source', command: 'git fetch --tags && git checkout v1.10.0 && npm ci' },
  });
  host.time += 29_999;
  t.strictSame([shared, await check()], [found, found]);
  t.strictSame(host.asked, ['https://api.github.com/repos/example/hound/releases/latest']);

  host.time += 1;
  const reset = (host.time + 20 * MINUTE) / 1000;
  host.answer({}, 403, { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': reset });
  t.hasStrict(await check(), { ...found, stale: true, lastError: { code: 'rate_limited' } });
  host.time += 19 * MINUTE;
  await Promise.all([check(), status()]);
  t.equal(host.asked.length, 2, 'a rate limit is waited out');

  host.install();
  t.strictSame([await status(), host.asked.length], [found, 2], 'a restart keeps the answer');
  host.time += 6 * HOUR;
  host.answer(release('v1.2.0'));
  t.hasStrict(await status(), { state: 'update_available', stale: true });
  await eventually(async () => (await status()).state === 'up_to_date');
  t.strictSame([(await check()).stale, host.asked.length], [false, 3]);
  host.time += MINUTE;
  host.answer(release('1.1.9'));
  const ahead = await check();
  t.strictSame([ahead.state, ahead.action], ['ahead', undefined]);
});

t.test('each way for a check to fail has its code', async (t) => {
  const host = await startReleaseHost(t, server);
  for (const [code, arrange, options] of [
    ['invalid_response', () => host.answer('<html>')],
    ['invalid_response', () => host.answer(release('v2.0.0 && echo'))],
    ['invalid_response', () => host.answer({}, 404)],
    ['invalid_response', () => host.answer('', 301, { location: '/moved' })],
    [
      'invalid_response',
      () => host.answer({ name: 'hound', version: '2.0.0', repository: 'other/hound' }),
      { distribution: 'npm' },
    ],
    ['rate_limited', () => host.answer({}, 429)],
    ['response_too_large', () => host.answer(' '.repeat(2 ** 20 + 1))],
    ['network_error', () => (host.respond = (response) => response.destroy())],
    ['timeout', () => (host.respond = (response) => response.write('{')), { timeoutMs: 50 }],
  ]) {
    arrange();
    host.install(options);
    t.hasStrict(await check(), { state: 'error', lastError: { code } }, code);
  }
  host.answer(release('v2.0.0'));
  host.install({ folder: 'missing', distribution: 'docker' });
  t.hasStrict(await check(), {
    stale: false,
    action: { kind: 'docker', imageTag: '2.0.0' },
    lastError: { code: 'cache_error' },
  });
});

t.test('an npm installation asks the registry', async (t) => {
  const host = await startReleaseHost(t, server);
  host.answer({
    name: '@example/hound',
    version: '2.0.0',
    repository: { url: 'git+ssh://git@github.com/Example/hound.git' },
  });
  host.install({ distribution: 'npm', manifest: { name: '@example/hound' } });
  t.hasStrict(await check(), {
    source: 'npm-registry',
    action: { command: 'npm install --global @example/hound@2.0.0' },
  });
  t.strictSame(host.asked, ['https://registry.npmjs.org/@example%2Fhound/latest']);
});
