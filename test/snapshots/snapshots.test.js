import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { BATCHES, fullyDrawnAfter, readEvents, runBatch, uploadAll, WORKSPACE } from './support/runs.js';
import { APP, sampleTrace } from './support/scenes.js';
import { startServer } from './support/server.js';
import t from './support/tap.js';

const RESULTS = `${WORKSPACE}/analysis-results`;
const COMPARISONS = `${WORKSPACE}/comparisons`;
const FULLY_DRAWN = ['startup.fully_drawn_ms'];
const server = await startServer(t);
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
  t.same(
    (await promote({ ordinals: [1, 6] })).promotedSnapshots.map(({ ordinal }) => ordinal),
    [1],
    'never of a failed trace',
  );
  const [first, second] = await Promise.all([promote(), promote({})]);
  t.same(first.promotedSnapshots, second.promotedSnapshots);
  snapshotIds.push(...first.promotedSnapshots.map(({ snapshotId }) => snapshotId));
  t.same(
    first.run.perTrace.map(({ promotedSnapshotId }) => promotedSnapshotId),
    [...snapshotIds, undefined],
  );
  t.equal((await server.get(RESULTS)).body.count, 6);
  t.equal((await promote({ ordinals: [7] })).code, 'invalid_batch_trace_request');
  const declared = (await server.get('/api/skills/startup_analysis')).body.metrics;
  t.same(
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
  t.same(
    (await listed(`traceId=${traceIds[2]}`)).results.map(({ id }) => id),
    [snapshotIds[2]],
  );
  t.same(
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
  t.has(body.signature, {
    sceneType: 'startup',
    appPackage: APP,
    metrics: { 'startup.fully_drawn_ms': 260 },
  });
  t.equal(body.count, 5);
  t.equal(body.hints.at(-1).sourceId, snapshotIds[4], 'the different launch comes last');
  const nearest = (
    await server.post(`${RESULTS}/${snapshotIds[2]}/similarity`, { limit: 2, includeCases: true })
  ).body.hints;
  t.same(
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
  t.same(
    caseHints.map(({ sourceId, band, source }) => [sourceId, band, source]),
    [
      ['same', 'strong', 'case_library'],
      ['scene', 'background', 'case_library'],
    ],
  );
  t.same(caseHints[0].matchReasons.map(({ feature }) => feature).sort(), [
    'appPackage',
    'finding.binder',
    'finding.io',
    'finding.lock',
    'sceneType',
  ]);
  t.same([hints, count], [[...snapshotHints, ...caseHints], 7]);
  t.equal((await similar({ includeCases: true, limit: 1 })).count, 2, 'the limit binds each list');
  t.same((await similar()).caseHints, []);
});

t.test('a comparison, its baseline and its stream', async (t) => {
  const created = await compare(0, [1, 2, 3, 0], {
    metricKeys: [...FULLY_DRAWN, 'startup.total_ms', 'scrolling.avg_fps', 'my.own'],
  });
  const { id, result } = created.body.comparison;
  t.equal(created.status, 201);
  t.has(result.matrix.rows[0].deltas, [
    { deltaValue: 60, deltaPct: 30, assessment: 'worse' },
    { deltaValue: 8, deltaPct: 4, assessment: 'worse' },
    { deltaValue: -30, deltaPct: -15, assessment: 'better' },
  ]);
  t.has(
    result.matrix.rows.slice(1).map(({ deltas }) => deltas[0]),
    [{ assessment: 'same' }, { deltaValue: null, assessment: 'unknown' }],
  );
  t.same(
    result.significantChanges.map(({ snapshotId }) => snapshotId),
    [snapshotIds[1], snapshotIds[3]],
    '4% is too little',
  );
  t.same(result.matrix.missingMatrix[snapshotIds[0]], {
    'scrolling.avg_fps': 'metric_not_found',
    'my.own': 'custom_metric_not_found',
  });
  t.match(result.conclusion.uncertainty[0], /cannot tell a change from noise/);
  t.same((await server.get(`${COMPARISONS}/${id}`)).body, created.body);
  t.equal(
    (await server.get(`${COMPARISONS}/${id}?significantOnly=true`)).body.comparison.result.matrix.rows.length,
    1,
  );

  const stream = `${COMPARISONS}/${id}/stream`;
  t.has(await readEvents(server, stream), [
    { id: 1, event: 'comparison_state', data: { comparison: created.body.comparison } },
    { id: 2, event: 'run_completed' },
  ]);
  const { comparison } = (
    await server.patch(`${COMPARISONS}/${id}/baseline`, { baselineSnapshotId: snapshotIds[1] })
  ).body;
  t.same(
    comparison.result.matrix.rows[0].deltas.map(({ deltaValue }) => deltaValue),
    [-60, -52, -90],
  );
  t.has(await readEvents(server, stream, { headers: { 'last-event-id': '2' } }), [
    { id: 3, data: { comparison: { baselineSnapshotId: snapshotIds[1] } } },
    { id: 4 },
  ]);
  t.match(
    (await server.get(comparison.result.reportUrl)).body.toString(),
    'worse than the baseline in 0 of 3 candidates, and better in 3',
  );
  t.equal(
    (await server.patch(`${COMPARISONS}/${id}/baseline`, { baselineSnapshotId: snapshotIds[4] })).status,
    400,
  );
});

t.test('comparisons from a batch, and refusals', async (t) => {
  const run = await runBatch(server, traceIds.slice(0, 3));
  const bridge = (body) => server.post(`${BATCHES}/${run.id}/comparisons`, body);
  t.equal((await bridge({ ordinals: [0] })).status, 400);
  t.equal((await bridge({ providerId: 'p' })).body.code, 'not_supported');
  t.equal((await bridge({ baselineSnapshotId: 'nope' })).status, 404);
  await promote({ ordinals: [1] }, run);
  const { body } = await bridge();
  t.same(
    body.promotedSnapshots.map(({ ordinal }) => ordinal),
    [0, 2],
    'the refusals promoted nothing',
  );
  t.has(body.comparison, {
    id: body.run.comparisonId,
    baselineSnapshotId: body.promotedSnapshots[0].snapshotId,
    metricKeys: ['startup.total_ms', 'scrolling.avg_fps', 'scrolling.jank_rate_pct'],
  });

  t.equal((await compare(0, [0])).status, 400);
  t.has(await compare(0, [], { candidateSnapshotIds: ['nope'] }), {
    status: 404,
    body: { snapshotId: 'nope' },
  });
  for (const fields of [{ allowTraceBackfill: true }, { providerId: 'p' }])
    t.equal((await compare(0, [1], fields)).body.code, 'not_supported');
  const scrolling = await promote(
    {},
    await runBatch(server, [traceIds[0]], { skillId: 'scrolling_analysis' }),
  );
  const unlike = await compare(0, [], { candidateSnapshotIds: [scrolling.promotedSnapshots[0].snapshotId] });
  t.match(unlike.body.comparison.result.conclusion, {
    verifiedFacts: [/nothing was compared/],
    uncertainty: [/noise/, /measure different things/],
  });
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

t.test('reports on both paths', async (t) => {
  const { reportId, reportUrl } = batch.report;
  const [current, legacy] = await Promise.all([
    server.get(reportUrl),
    server.get(`/api/reports/${reportId}/export`),
  ]);
  t.same(legacy.body, current.body);
  t.match(Object.fromEntries(current.headers), {
    'content-type': /^text\/html/,
    'cache-control': 'no-store',
    'content-security-policy': /default-src 'none'/,
  });
  t.match(Object.fromEntries(legacy.headers), {
    deprecation: 'true',
    'content-disposition': `smartperfetto-${reportId}.html`,
  });
  t.equal((await server.delete(`/api/workspaces/other/reports/${reportId}`)).status, 404);
  t.same((await server.delete(reportUrl)).body, { success: true });
  t.has(await server.get(reportUrl), { status: 404, body: { code: 'report_not_found' } });
  const page = await server.get(reportUrl, { headers: { accept: 'text/html' } });
  t.same([page.status, page.body.includes('<h1>Report not found')], [404, true]);
  t.notOk((await server.get(`${BATCHES}/${batch.id}`)).body.run.report);
});

t.test('exports', async (t) => {
  const result = {
    columns: ['name', 'ts'],
    rows: [
      ['启动 "a",b', '1700000000000001000'],
      [null, -1.5],
    ],
    query: 'SELECT',
  };
  const csv = async (path, body) =>
    (await server.post(`/api/export/${path}`, { format: 'csv', ...body })).body.toString();
  const json = await server.post('/api/export/result', { result });
  t.has(json.body, { ...result, rowCount: 2 });
  t.match(json.headers.get('content-disposition'), /query-result-\d+\.json/);
  t.equal(
    await csv('result', { result }),
    '\ufeffname,ts\r\n"启动 ""a"",b",1700000000000001000\r\nNULL,-1.5\r\n',
  );
  t.match(
    await csv('result', { result, options: { delimiter: ';', includeHeaders: false, nullValue: '' } }),
    /^\ufeff"启动.*\r\n;-1\.5\r\n$/,
  );
  const results = [
    { name: 'a', result },
    { name: 'b', result },
  ];
  t.has((await server.post('/api/export/session', { results })).body, {
    totalResults: 2,
    totalRows: 4,
    results: [{ name: 'a', rowCount: 2 }],
  });
  t.match(await csv('session', { results }), /^\ufeff'=== a ===\r\nname[^]*\r\n\r\n'=== b ===\r\n/);
  const analysis = {
    sessionId: 's',
    conclusion: 'Slow',
    findings: [{ id: 'f', title: '@x', source: { step: 1 } }],
  };
  t.has((await server.post('/api/export/analysis', analysis)).body, analysis);
  t.same(parseCsv(await csv('analysis', analysis), { bom: true })[1], [
    'f',
    'NULL',
    'NULL',
    "'@x",
    'NULL',
    '{"step":1}',
  ]);
  t.has((await server.get('/api/export/formats')).body.options.csv.delimiter, {
    type: 'string',
    default: ',',
  });

  const deep = JSON.parse(`${'['.repeat(20)}${']'.repeat(20)}`);
  for (const body of [
    {},
    { result, format: 'xlsx' },
    { result, options: { delimiter: '=' } },
    { result, options: { delimiter: '"' } },
    { result: { columns: [], rows: deep } },
  ]) {
    t.equal((await server.post('/api/export/result', body)).status, 400);
  }

  const text = fc.string({ unit: fc.constantFrom(...'=+-@ \t\r\n",;a1启') });
  const property = fc.asyncProperty(fc.array(text, { minLength: 2, maxLength: 5 }), async (cells) => {
    const [read] = parseCsv(await csv('result', { result: { columns: cells, rows: [] } }), { bom: true });
    return read.every(
      (cell, index) =>
        [cells[index], `'${cells[index]}`].includes(cell) && (!/^\s*[=+\-@]/.test(cell) || Number(cell) < 0),
    );
  });
  await t.resolves(
    fc.assert(property, { seed: 4, numRuns: 150 }),
    'every cell reads back, and none is a formula',
  );
});
