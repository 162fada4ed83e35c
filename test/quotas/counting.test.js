import { traced } from '../support/builds.js';
import { benchmarkData, tryBuild } from '../support/gates.js';
import { claudeLog, say, tryImport } from '../support/replay.js';
import { BATCHES, fullyDrawnAfter, runBatch, uploadAll } from '../support/runs.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, refusal, setPolicy, succeed } from '../support/teams.js';

const server = await teamServer();

t.test('a build is refused at the first trace that does not fit', async (t) => {
  const client = operatorOf(server, 'cramped');
  const files = traced(200);
  const [first, second] = Object.values(files).map(({ length }) => length);
  await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: first } });
  t.equal((await tryBuild(client, files)).body.details.requestedBytes, first + second);
});

t.test('everything that is stored counts toward the quota', async (t) => {
  const client = operatorOf(server, 'storage');
  const note = 'x'.repeat(3000);
  const key = { appId: 'a', deviceId: 'd', buildId: 'b', cuj: 'c' };
  const STORING = {
    build: () => tryBuild(client, benchmarkData({ timeToInitialDisplayMs: Array(100).fill(200) })),
    log: () => tryImport(client, claudeLog([say(note)])),
    baseline: () =>
      client.post('/api/baselines', { baselineId: 'b', status: 'draft', key, curatorNote: note }),
    case: () => client.post('/api/cases', { caseId: 'c', status: 'draft', title: note }),
  };
  await client.upload(fullyDrawnAfter(200));
  const used = async () => (await client.tryUpload(fullyDrawnAfter(200))).body.details.currentBytes;
  for (const [kind, store] of Object.entries(STORING)) {
    await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: 1 } });
    const before = await used();
    t.strictSame(
      [await refusal(store()), await used()],
      ['409 WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED', before],
      kind,
    );
    await setPolicy(client, { quotaPolicy: {} });
    await succeed(store());
    await setPolicy(client, { quotaPolicy: { maxWorkspaceTraceBytes: 1 } });
    t.ok((await used()) > before + note.length, kind);
  }
});

t.test('and every run', async (t) => {
  const client = operatorOf(server, 'counting');
  const batch = await runBatch(client, await uploadAll(client, [fullyDrawnAfter(200), fullyDrawnAfter(210)]));
  await setPolicy(client, { quotaPolicy: { monthlyRunLimit: 2 } });
  const lines = [say('first'), say('second')];
  await succeed(tryImport(client, claudeLog(lines, 'known')));
  t.equal(
    (await succeed(tryImport(client, claudeLog([...lines, say('third')], 'known')))).added_records,
    1,
    'a log may grow',
  );

  const oneKnownLine = claudeLog(lines.slice(0, 1), 'known');
  const REFUSED = {
    'another session': () => tryImport(client, oneKnownLine + claudeLog([say('other')])),
    'another log under the same id': () => tryImport(client, claudeLog([lines[0], say('other')], 'known')),
    comparison: () => client.post(`${BATCHES}/${batch.id}/comparisons`, {}),
  };
  for (const [kind, start] of Object.entries(REFUSED))
    t.equal(await refusal(start()), '402 MONTHLY_RUN_QUOTA_EXCEEDED', kind);
});
