import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import { ask } from '../support/agent.js';
import { benchmarkData, uploadBuild } from '../support/gates.js';
import { MODEL_KEY, startMockModel } from '../support/model.js';
import { BATCHES, fullyDrawnAfter, runBatch, WORKSPACE } from '../support/runs.js';
import { teamServer } from '../support/shared-servers.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import {
  eventually,
  inDatabase,
  operatorOf,
  purgeTenant,
  setPolicy,
  statusOf,
  succeed,
} from '../support/teams.js';
import { openViewer } from '../support/viewer.js';

const server = await teamServer();
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

t.test('retention removes what is old, with its file and cached results', async (t) => {
  const operator = operatorOf(server, 'retention');
  const [old, twin] = [
    await operator.upload(fullyDrawnAfter(210)),
    await operator.upload(fullyDrawnAfter(211)),
  ];
  const elsewhere = await operator.as({ 'x-workspace-id': 'kept' }).upload(fullyDrawnAfter(211));
  const batch = await runBatch(operator, [old.id, twin.id]);
  await succeed(operator.post(`${BATCHES}/${batch.id}/comparisons`, {}));
  await uploadBuild(operator, benchmarkData({ timeToInitialDisplayMs: [1] }));
  await ask(operator, { traceId: twin.id, query: 'Why does it start slowly?' });
  const viewed = await operator.upload(fullyDrawnAfter(213));
  await openViewer(operator, viewed.id, {});
  const tables = ['traces', 'runs', 'agent_sessions', 'reports', 'snapshots', 'comparisons', 'builds'];
  for (const table of tables)
    await inDatabase(
      server,
      `UPDATE ${table} SET created_at = now() - interval '10 days' WHERE tenant_id = 'retention'`,
    );
  const recent = await operator.upload(fullyDrawnAfter(212));
  const left = (table, column = 'id') =>
    inDatabase(server, `SELECT ${column} AS value FROM ${table} WHERE tenant_id = 'retention'`).then((rows) =>
      rows.map(({ value }) => value).sort(),
    );

  await setPolicy(operator, { retentionPolicy: { defaultRetentionDays: 11, traceRetentionDays: 9 } });
  await eventually(async () => !(await left('blobs', 'sha256')).includes(old.sha256));
  t.strictSame(await left('traces'), [elsewhere.id, recent.id, viewed.id].sort());
  t.strictSame([...new Set(await left('skill_results', 'trace_sha256'))], [twin.sha256]);
  t.strictSame(
    [old, twin].map((trace) => server.stores.files().includes(trace.sha256)),
    [false, true],
  );
  t.equal(await statusOf(operator.get(`${BATCHES}/${batch.id}/report/export`)), 200);

  await setPolicy(operator, { retentionPolicy: { defaultRetentionDays: 9 } });
  await eventually(async () => (await left('agent_sessions')).length === 0);
  for (const table of tables.slice(1, -1)) t.strictSame(await left(table), [], table);
  t.strictSame(
    await inDatabase(server, 'SELECT name FROM pgboss.schedule'),
    [{ name: 'upkeep' }],
    'it also runs unasked',
  );
});

t.test('the export holds what people made, and no part of a key', async (t) => {
  const operator = operatorOf(server, 'exporting');
  const question = {
    traceId: (await operator.upload(fullyDrawnAfter(200))).id,
    query: 'Why does it start slowly?',
  };
  const { sessionId, runId, result } = await ask(operator, question);
  const model = await startMockModel(t);
  model.script(() => 'Nothing to add.');
  const { provider } = await succeed(operator.post(`${WORKSPACE}/providers`, model.profile()));
  await succeed(operator.post(`${WORKSPACE}/providers/${provider.id}/activate`));
  const pinned = await ask(operator, question);
  const [yaml] = Object.values(skill('ours', { steps: [query('word', `SELECT '启动' AS word`)] }));
  await succeed(operator.post('/api/admin/skills', { yaml }));
  await succeed(
    operator.post('/api/cases', {
      caseId: 'c',
      title: 'A case',
      status: 'draft',
      redactionState: 'redacted',
      tags: [],
    }),
  );

  const { bundle } = await succeed(operator.get('/api/export/tenant'));
  t.hasStrict(bundle, {
    manifest: {
      sessionCount: 2,
      runCount: 2,
      turnCount: 2,
      providerCredentialCount: 1,
      providerSnapshotCount: 1,
    },
    knowledge: { cases: [{ body: { title: 'A case' } }] },
    providers: {
      credentials: [{ id: provider.id, name: provider.name, isActive: true }],
      snapshots: [{ sessionId: pinned.sessionId, providerId: provider.id }],
    },
  });
  t.hasStrict(
    bundle.turns.find(({ id }) => id === runId),
    { sessionId, query: question.query, result: { conclusion: result.conclusion } },
  );
  t.equal(Buffer.from(bundle.skills.files[0].contentBase64, 'base64').toString(), yaml);
  t.notMatch(JSON.stringify(bundle.providers), MODEL_KEY.slice(-4) + '"');
  t.hasStrict((await operator.get('/api/tenant/admin/summary')).body.counts, { providers: 1 });
});

t.test('export, tombstone and purge', async (t) => {
  const operator = operatorOf(server, 'leaving');
  const trace = await operator.upload(fullyDrawnAfter(200), '启动.pftrace');
  for (let count = 0; count < 101; count++) await operator.get(`/api/traces/${trace.id}/file`);
  const reply = await operator.get('/api/export/tenant');
  const { bundle, bundleSha256 } = reply.body;
  t.match(reply.headers.get('content-disposition'), /^attachment/);
  t.equal(bundleSha256, sha256(JSON.stringify(bundle)));
  t.hasStrict(bundle, {
    traces: [{ filename: '启动.pftrace' }],
    manifest: { traceFilesIncluded: false, traceCount: 1, auditEventCount: 102 },
  });
  t.equal(new Set(bundle.auditEvents.map(({ id }) => id)).size, 102, 'this export is one of them');

  const confirmed = { confirmTenantId: 'leaving' };
  t.equal(await statusOf(operator.post('/api/tenant/purge', confirmed)), 404);
  t.equal(await statusOf(operator.post('/api/tenant/tombstone', { confirmTenantId: 'other' })), 400);
  const { tombstone } = await succeed(operator.post('/api/tenant/tombstone', confirmed));
  t.equal(tombstone.purgeAfter - tombstone.requestedAt, 7 * 86_400_000);
  t.hasStrict(await operator.post('/api/tenant/purge', confirmed), {
    status: 409,
    body: { code: 'TENANT_PURGE_WINDOW_ACTIVE', purgeAfter: tombstone.purgeAfter },
  });
  t.hasStrict(await operator.tryUpload(fullyDrawnAfter(200)), {
    status: 423,
    body: { code: 'TENANT_TOMBSTONED' },
  });
  t.equal(
    await statusOf(operator.get(`/api/traces/${trace.id}/file`)),
    200,
    'its data can still be taken out',
  );

  const { proofHash, ...facts } = (await purgeTenant(server, 'leaving')).proof;
  t.equal(proofHash, sha256(stringify(facts)));
  t.hasStrict(facts.deletedCounts, { traces: 1, blobs: 1, workspaces: 1 });
  t.hasStrict((await operator.get('/api/tenant/tombstone')).body.tombstone, { status: 'purged', proofHash });
  t.equal(await statusOf(operator.delete('/api/tenant/tombstone')), 423);
  await operator.get('/api/export/tenant');
  t.strictSame(await inDatabase(server, `SELECT FROM audit_events WHERE tenant_id = 'leaving'`), []);
});
