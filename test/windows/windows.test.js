import { WORKSPACE } from '../support/runs.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, statusOf, succeed } from '../support/teams.js';

const server = await localServer();
const read = (path) => succeed(server.get(path));
const ODD = 'a\u0000b\ud800 启动';

t.test('windows see each other until they expire', async (t) => {
  const beat = (id, body) => server.post(`${WORKSPACE}/windows/${id}/heartbeat`, body);
  const active = async (query = '') =>
    (await read(`${WORKSPACE}/windows/active?${query}`)).activeWindows.map(({ windowId }) => windowId);
  const shown = { traceTitle: ODD, sceneType: 'startup', metadata: { zoom: 2 } };
  const { windowState: left } = await succeed(
    beat('left', { ...shown, traceId: null, userId: 'forged', ttlMs: 100_000 }),
  );
  t.hasStrict(left, { ...shown, userId: 'dev-user-123', expiresAt: left.updatedAt + 100_000 });
  const right = await succeed(beat('right'));
  t.strictSame(right.activeWindows, [left]);
  t.equal(right.windowState.expiresAt - right.windowState.updatedAt, 120_000);
  t.strictSame(await Promise.all(['', 'limit=1', 'excludeWindowId=right'].map(active)), [
    ['right', 'left'],
    ['right'],
    ['left'],
  ]);
  for (const wrong of [
    { ttlMs: 14_999 },
    { sceneType: 'x' },
    { metadata: { a: [] } },
    { metadata: { a: 'x'.repeat(16_000) } },
  ])
    t.equal(await statusOf(beat('left', wrong)), 400);
  t.equal(await statusOf(server.get(`${WORKSPACE}/windows/active?limit=101`)), 400);

  await inDatabase(server, `UPDATE windows SET expires_at = expires_at - interval '100 seconds'`);
  t.strictSame(await active(), ['right']);
  await beat('right');
  t.strictSame(await inDatabase(server, 'SELECT id FROM windows'), [{ id: 'right' }]);
  await inDatabase(
    server,
    `INSERT INTO windows SELECT tenant_id, workspace_id, n, user_id, state, updated_at, expires_at FROM windows, generate_series(1, 300) AS n`,
  );
  await beat('last');
  t.equal((await inDatabase(server, 'SELECT FROM windows')).length, 200);
});
