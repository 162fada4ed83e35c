import { onBehalfOf } from '../../dist/services/access/actor.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, succeed } from '../support/teams.js';

const server = await localServer();
const read = (path) => succeed(server.get(path));
const ODD = 'a\u0000b\ud800 启动';

const { db, memory } = server.services;
const scope = { tenantId: 'default-dev-tenant', workspaceId: 'default-workspace' };
const user = onBehalfOf(scope, 'first');
const remember = (insight, fields, actor = user) =>
  db.scoped(actor, (tx) =>
    memory.remember(tx, actor, { projectKey: 'shop', tags: [], insight, confidence: 0.6, ...fields }),
  );
const judge = (entryId, status) => db.scoped(user, (tx) => memory.judge(tx, entryId, status));
const recall = async (text, projectKey = 'shop', actor = user) =>
  (await memory.recall(actor, { projectKey, text })).map(({ entryId }) => entryId);

t.test('memory recalls what bears on a question', async (t) => {
  const launch = await remember('Analytics blocks bindApplication on a binder call', { tags: ['startup'] });
  const list = await remember('The feed decodes bitmaps while it scrolls', { evidence: { runId: 'r' } });
  const chinese = await remember('首页的图片解码导致内存上升');
  t.equal(await remember(' the feed  decodes bitmaps while it scrolls'), list);
  t.hasStrict(await read('/api/memory?projectKey=shop'), {
    count: 3,
    entries: [{ entryId: chinese }, { status: 'provisional', scope: 'project', evidence: { runId: 'r' } }],
  });
  t.equal((await read('/api/memory?tag=startup')).count, 1);
  const expected = {
    'Why is startup slow?': [launch],
    'what is in bind_application': [launch],
    'Is decoding a bitmap slow at startup, or in the feed?': [list, launch],
    bitmap: [list],
    为什么图片占用内存: [chinese],
    为什么是这个的: [],
    'Which call drains the battery?': [],
    "is it the ' & | ! \0": [],
  };
  for (const [text, ids] of Object.entries(expected))
    t.strictSame(await recall(text), ids, JSON.stringify(text));
  t.strictSame(await recall('startup', 'maps'), [], 'not in another project');
  t.strictSame(
    await recall('startup', 'shop', { ...user, workspaceId: 'other' }),
    [],
    'nor in another workspace',
  );

  const again = (actor) => remember('The feed decodes bitmaps while it scrolls', {}, actor);
  for (const status of ['rejected', 'disputed_late', 'disputed']) {
    await judge(list, status);
    t.strictSame(await recall('bitmap'), [], status);
  }
  await again(onBehalfOf(scope, 'second'));
  t.strictSame(await recall('bitmap'), [], 'another user does not overrule a dispute');
  await again(user);
  t.strictSame(await recall('bitmap'), [list], 'its author can');

  const odd = await remember(ODD, { projectKey: ODD, tags: [ODD] });
  t.strictSame(await memory.recall(user, { projectKey: ODD, text: ODD }), [{ entryId: odd, insight: ODD }]);
  for (let pool = 0; pool < 6; pool++) await remember(`Thread pool ${pool} starves`);
  t.equal((await recall('starving threads')).length, 5);
});

t.test('promotion widens an entry to every project, and is audited', async (t) => {
  const entryId = await remember('Wakelocks keep the radio awake');
  const promote = (policy) =>
    server.post('/api/memory/promote', {
      entryId,
      policy: {
        fromScope: 'project',
        toScope: 'world',
        trigger: 'reviewer_approval',
        reviewer: 'perf-team',
        ...policy,
      },
    });
  for (const [policy, error] of [
    [{ fromScope: 'world' }, /fromScope/],
    [{ trigger: 'user_feedback' }, /reviewer_approval/],
    [{ reviewer: undefined }, /reviewer/],
    [{ toScope: 'project', trigger: 'skill_eval_pass' }, /evalCaseId/],
  ])
    t.match(await promote(policy), { status: 400, body: { error } });
  await judge(entryId, 'rejected');
  t.match((await promote()).body.error, /rejected/);
  await judge(entryId, 'provisional');
  const { entry } = await succeed(promote({ promotedAt: 5 }));
  t.hasStrict(entry, { scope: 'world', status: 'confirmed', promotionPolicy: { promotedAt: 5 } });
  t.strictSame((await read('/api/memory?scope=world')).entries, [entry]);
  t.strictSame(await recall('wakelock', 'maps'), [entryId]);

  await inDatabase(
    server,
    `INSERT INTO memory_entries SELECT tenant_id, workspace_id, n, user_id, now(), 'project', 'provisional', project_hash, n, '{}', '{}', body
     FROM memory_entries, generate_series(1, 2000) AS n WHERE id = '${entryId}'`,
  );
  const newest = await remember('Shaders compile late');
  t.equal((await read('/api/memory')).count, 2000);
  t.strictSame(
    [await recall('shader'), await recall('wakelock'), await recall('bitmap')],
    [[newest], [entryId], []],
    'the oldest provisional entries make room',
  );

  await succeed(server.delete(`/api/memory/${entryId}`));
  t.equal((await promote()).body.code, 'memory_entry_not_found');
  t.hasStrict(await read('/api/memory/audit'), {
    count: 1,
    audit: [{ entryId, policy: entry.promotionPolicy }],
  });
});
