import { BATCHES, fullyDrawnAfter, readEvents, runBatch, uploadAll, WORKSPACE } from '../support/runs.js';
import { sampleTrace } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase } from '../support/teams.js';

const COMPARISONS = `${WORKSPACE}/comparisons`;
const FULLY_DRAWN = ['startup.fully_drawn_ms'];
const server = await localServer();
const traceIds = await uploadAll(server, [
  ...[200, 260, 208, 170].map((ms) => fullyDrawnAfter(ms)),
  sampleTrace(),
]);
const batch = await runBatch(server, traceIds);
const promote = async (body, run = batch) =>
  (await server.post(`${BATCHES}/${run.id}/promote-snapshots`, body)).body;
const snapshotIds = (await promote({})).promotedSnapshots.map(({ snapshotId }) => snapshotId);
const compare = (baseline, candidates, fields) =>
  server.post(COMPARISONS, {
    baselineSnapshotId: snapshotIds[baseline],
    candidateSnapshotIds: candidates.map((index) => snapshotIds[index]),
    ...fields,
  });

t.test('a comparison, its baseline and its stream', async (t) => {
  const created = await compare(0, [1, 2, 3, 0], {
    metricKeys: [...FULLY_DRAWN, 'startup.total_ms', 'scrolling.avg_fps', 'my.own'],
  });
  const { id, result } = created.body.comparison;
  t.equal(created.status, 201);
  t.hasStrict(result.matrix.rows[0].deltas, [
    { deltaValue: 60, deltaPct: 30, assessment: 'worse' },
    { deltaValue: 8, deltaPct: 4, assessment: 'worse' },
    { deltaValue: -30, deltaPct: -15, assessment: 'better' },
  ]);
  t.hasStrict(
    result.matrix.rows.slice(1).map(({ deltas }) => deltas[0]),
    [{ assessment: 'same' }, { deltaValue: null, assessment: 'unknown' }],
  );
  t.strictSame(
    result.significantChanges.map(({ snapshotId }) => snapshotId),
    [snapshotIds[1], snapshotIds[3]],
    '4% is too little',
  );
  t.strictSame(result.matrix.missingMatrix[snapshotIds[0]], {
    'scrolling.avg_fps': 'metric_not_found',
    'my.own': 'custom_metric_not_found',
  });
  t.match(result.conclusion.uncertainty[0], /cannot tell a change from noise/);
  t.strictSame((await server.get(`${COMPARISONS}/${id}`)).body, created.body);
  t.equal(
    (await server.get(`${COMPARISONS}/${id}?significantOnly=true`)).body.comparison.result.matrix.rows.length,
    1,
  );

  const stream = `${COMPARISONS}/${id}/stream`;
  t.hasStrict(await readEvents(server, stream), [
    { id: 1, event: 'comparison_state', data: { comparison: created.body.comparison } },
    { id: 2, event: 'run_completed' },
  ]);
  const { comparison } = (
    await server.patch(`${COMPARISONS}/${id}/baseline`, { baselineSnapshotId: snapshotIds[1] })
  ).body;
  t.strictSame(
    comparison.result.matrix.rows[0].deltas.map(({ deltaValue }) => deltaValue),
    [-60, -52, -90],
  );
  t.hasStrict(await readEvents(server, stream, { headers: { 'last-event-id': '2' } }), [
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
  t.equal((await bridge({ metricKeys: ['startup.totl_ms'] })).body.code, 'unknown_metric_key');
  await promote({ ordinals: [1] }, run);
  const { body } = await bridge();
  t.strictSame(
    body.promotedSnapshots.map(({ ordinal }) => ordinal),
    [0, 2],
    'the refusals promoted nothing',
  );
  t.hasStrict(body.comparison, {
    id: body.run.comparisonId,
    baselineSnapshotId: body.promotedSnapshots[0].snapshotId,
    metricKeys: ['startup.total_ms', 'scrolling.avg_fps', 'scrolling.jank_rate_pct'],
  });

  t.equal((await compare(0, [0])).status, 400);
  t.hasStrict(await compare(0, [], { candidateSnapshotIds: ['nope'] }), {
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

t.test('a misspelt metric key is refused with the nearest', async (t) => {
  const metricKeys = ['startup.total_ms', 'startup.fuly_drawn_ms'];
  const refusal = {
    status: 400,
    body: {
      code: 'unknown_metric_key',
      error:
        'No snapshot or Skill has the metric "startup.fuly_drawn_ms". The nearest is "startup.fully_drawn_ms".',
      details: { metricKey: 'startup.fuly_drawn_ms', nearestKey: 'startup.fully_drawn_ms' },
    },
  };
  t.hasStrict(await compare(0, [1], { metricKeys }), refusal);

  const declared = 'scrolling.frame_cpu_p95_ms';
  const { id, result } = (await compare(0, [1], { metricKeys: [declared] })).body.comparison;
  t.strictSame(
    result.matrix.missingMatrix[snapshotIds[0]],
    { [declared]: 'custom_metric_not_found' },
    "another Skill's key is merely missing",
  );
  const change = { baselineSnapshotId: snapshotIds[1], metricKeys };
  t.hasStrict(await server.patch(`${COMPARISONS}/${id}/baseline`, change), refusal);
});

t.test('a comparison may have 25,000 cells', async (t) => {
  const copies = await inDatabase(
    server,
    `INSERT INTO snapshots
     SELECT (json_populate_record(snapshots, json_build_object(
       'id', 'copy-' || copy, 'body', replace(body::text, id, 'copy-' || copy)::json))).*
     FROM snapshots, generate_series(1, 250) copy WHERE id = '${snapshotIds[1]}' RETURNING id`,
  );
  const candidateSnapshotIds = copies.map(({ id }) => id);
  const metricKeys = [...FULLY_DRAWN, ...Array.from({ length: 99 }, (_, index) => `my.own_${index}`)];
  t.match(await compare(0, [], { candidateSnapshotIds, metricKeys }), {
    status: 400,
    body: { error: /Snapshots times metrics may be 25000/ },
  });
  const { body } = await compare(0, [], { candidateSnapshotIds: candidateSnapshotIds.slice(1), metricKeys });
  t.equal(body.comparison.result.significantChanges.length, 249);
});
