import { BATCHES, fullyDrawnAfter, runBatch, uploadAll, WORKSPACE } from '../support/runs.js';
import { APP, sampleTrace } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const RESULTS = `${WORKSPACE}/analysis-results`;
const COMPARISONS = `${WORKSPACE}/comparisons`;
const server = await localServer();
const traceIds = await uploadAll(server, [
  ...[200, 260, 208, 170].map((ms) => fullyDrawnAfter(ms)),
  sampleTrace(),
  fullyDrawnAfter(200, { lostEvents: true }),
]);
const batch = await runBatch(server, [...traceIds, 'gone']);
const promote = async (body, run = batch) =>
  (await server.post(`${BATCHES}/${run.id}/promote-snapshots`, body)).body;
const snapshotIds = [];
const compare = (baseline, candidates, fields) =>
  server.post(COMPARISONS, {
    baselineSnapshotId: snapshotIds[baseline],
    candidateSnapshotIds: candidates.map((index) => snapshotIds[index]),
    ...fields,
  });

t.test('promotion happens once, however often it is asked for', async (t) => {
  t.strictSame(
    (await promote({ ordinals: [1, 6] })).promotedSnapshots.map(({ ordinal }) => ordinal),
    [1],
    'never of a failed trace',
  );
  const [first, second] = await Promise.all([promote(), promote({})]);
  t.strictSame(first.promotedSnapshots, second.promotedSnapshots);
  snapshotIds.push(...first.promotedSnapshots.map(({ snapshotId }) => snapshotId));
  t.strictSame(
    first.run.perTrace.map(({ promotedSnapshotId }) => promotedSnapshotId),
    [...snapshotIds, undefined],
  );
  t.equal((await server.get(RESULTS)).body.count, 6);
  t.equal((await promote({ ordinals: [7] })).code, 'invalid_batch_trace_request');
  const declared = (await server.get('/api/skills/startup_analysis')).body.metrics;
  t.strictSame(
    first.promotedSnapshots[0].metrics.map(({ key }) => key),
    declared.map(({ key }) => key),
  );
});

t.test('reading snapshots, which outlive their traces', async (t) => {
  await server.delete(`/api/traces/${traceIds[4]}`);
  const { snapshot } = (await server.get(`${RESULTS}/${snapshotIds[4]}`)).body;
  t.match(snapshot, {
    sceneType: 'startup',
    status: 'ready',
    runId: batch.id,
    traceMetadata: { appPackage: APP },
    summary: { headline: /412\.0 ms/, risks: [/Binder/] },
  });
  t.match((await server.get(`/api/reports/${snapshot.reportId}`)).body.toString(), 'Settings.load');
  t.match((await server.get(`${RESULTS}/${snapshotIds[5]}`)).body.snapshot, {
    status: 'partial',
    metrics: [{ confidence: 0.5 }],
  });

  const listed = async (filter) => (await server.get(`${RESULTS}?${filter}`)).body;
  t.strictSame(
    (await listed(`traceId=${traceIds[2]}`)).results.map(({ id }) => id),
    [snapshotIds[2]],
  );
  t.strictSame(
    [
      (await listed('sceneType=scrolling')).count,
      (await listed('createdBy=dev-user-123&visibility=workspace')).count,
    ],
    [0, 6],
  );
  t.equal((await listed(`cursor=${(await listed('limit=4')).nextCursor}`)).count, 2);
  for (const filter of ['sceneType=x', 'limit=501', 'traceId=%00'])
    t.equal((await listed(filter)).code, 'invalid_request', filter);
  t.equal((await server.get(`/api/workspaces/other/analysis-results/${snapshotIds[0]}`)).status, 404);
});

t.test('similar snapshots', async (t) => {
  const { body } = await server.post(`${RESULTS}/${snapshotIds[1]}/similarity`);
  t.hasStrict(body.signature, {
    sceneType: 'startup',
    appPackage: APP,
    metrics: { 'startup.fully_drawn_ms': 260 },
  });
  t.equal(body.count, 5);
  t.equal(body.hints.at(-1).sourceId, snapshotIds[4], 'the different launch comes last');
  const nearest = (
    await server.post(`${RESULTS}/${snapshotIds[2]}/similarity`, { limit: 2, includeCases: true })
  ).body.hints;
  t.strictSame(
    nearest.map(({ sourceId }) => sourceId).sort(),
    [snapshotIds[0], snapshotIds[5]].sort(),
    '208 ms is nearest to 200',
  );
  t.equal((await server.post(`${RESULTS}/${snapshotIds[0]}/similarity`, { limit: 21 })).status, 400);
});

t.test('similar cases', async (t) => {
  const similar = async (body) => (await server.post(`${RESULTS}/${snapshotIds[4]}/similarity`, body)).body;
  // The sample trace's launch has these three faults planted in it.
  const findings = ['binder', 'io', 'lock'].map((id) => ({ id }));
  const same = { key: { appId: APP, cuj: 'startup' }, findings };
  const cases = {
    same,
    draft: same,
    archived: same,
    scene: { tags: ['Startup'] },
    unrelated: { tags: ['scrolling'], findings: [{ id: 'gpu' }] },
  };
  for (const [caseId, fields] of Object.entries(cases)) {
    await server.post('/api/cases', {
      caseId,
      title: caseId,
      status: 'draft',
      redactionState: 'redacted',
      ...fields,
    });
    if (caseId !== 'draft') await server.post(`/api/cases/${caseId}/publish`, { reviewer: 'perf-team' });
  }
  await server.post('/api/cases/archived/archive', { reason: 'Fixed' });

  const { caseHints, snapshotHints, hints, count } = await similar({ includeCases: true });
  t.strictSame(
    caseHints.map(({ sourceId, band, source }) => [sourceId, band, source]),
    [
      ['same', 'strong', 'case_library'],
      ['scene', 'background', 'case_library'],
    ],
  );
  t.strictSame(caseHints[0].matchReasons.map(({ feature }) => feature).sort(), [
    'appPackage',
    'finding.binder',
    'finding.io',
    'finding.lock',
    'sceneType',
  ]);
  t.strictSame([hints, count], [[...snapshotHints, ...caseHints], 7]);
  t.equal((await similar({ includeCases: true, limit: 1 })).count, 2, 'the limit binds each list');
  t.strictSame((await similar()).caseHints, []);
});

t.test('a private snapshot, and what shows it, is for its creator alone', async (t) => {
  const { comparison } = (await compare(0, [1])).body;
  // The front door has only one user so far, so the colleague calls the services.
  const colleague = {
    tenantId: 'default-dev-tenant',
    workspaceId: 'default-workspace',
    userId: 'colleague',
    permissions: new Set(['analysis_result:share']),
  };
  const { snapshots, comparisons, reports } = server.services;
  t.ok(await comparisons.get(colleague, comparison.id));
  await t.rejects(snapshots.setVisibility(colleague, snapshotIds[1], 'private'), { code: 'forbidden' });

  const { snapshot } = (await server.patch(`${RESULTS}/${snapshotIds[1]}`, { visibility: 'private' })).body;
  t.equal((await server.get(`${RESULTS}?visibility=private`)).body.results[0].id, snapshot.id);
  await t.rejects(snapshots.get(colleague, snapshot.id), { code: 'snapshot_not_found' });
  await t.rejects(comparisons.get(colleague, comparison.id), { code: 'comparison_not_found' });
  for (const { reportId } of [snapshot, comparison])
    await t.rejects(reports.remove(colleague, reportId), { code: 'report_not_found' });
  t.equal((await server.services.promotions.promote(colleague, batch.id)).promotedSnapshots.length, 5);
  t.notOk(
    (await snapshots.similar(colleague, snapshotIds[0], 20)).hints.some(
      ({ sourceId }) => sourceId === snapshot.id,
    ),
  );
  t.equal(
    (await server.patch(`${RESULTS}/${snapshot.id}`, { visibility: 'workspace', title: 'x' })).status,
    400,
  );
});
