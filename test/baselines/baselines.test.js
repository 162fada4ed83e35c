import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();

t.test('stored baselines and fixed thresholds', async (t) => {
  const metric = (median, fields) => ({ metricId: 'ttid', unit: 'ms', median, sampleCount: 5, ...fields });
  const baseline = {
    baselineId: 'shop/pixel/1/start',
    key: { appId: 'shop', deviceId: 'pixel', buildId: '1', cuj: 'start' },
    status: 'draft',
    sampleCount: 5,
    metrics: [metric(200)],
  };
  const path = `/api/baselines/${encodeURIComponent(baseline.baselineId)}`;
  const evaluate = async (metrics, rule = {}) =>
    (
      await server.post('/api/ci/gate-eval', {
        gateId: 'g',
        baselineId: baseline.baselineId,
        ciSource: 'ci/job',
        rules: [{ metricId: 'ttid', threshold: 0.1, ...rule }],
        candidate: { kind: 'trace', metrics },
      })
    ).body;

  t.equal((await evaluate([metric(200)])).skipReason, 'baseline_not_found');
  t.equal((await server.post('/api/baselines', baseline)).status, 201);
  t.equal((await evaluate([metric(200)])).skipReason, 'baseline_status_draft');
  for (const fields of [{}, { redactionState: 'redacted', sampleCount: 2 }])
    t.equal(
      (await server.post('/api/baselines', { ...baseline, status: 'published', ...fields })).status,
      400,
    );
  await server.post('/api/baselines', { ...baseline, status: 'published', redactionState: 'redacted' });

  const failed = await evaluate([metric(240)]);
  t.hasStrict(failed.result, {
    status: 'fail',
    rule: { observed: 0.2 },
    diff: { topRegressions: [{ deltaAbs: 40, severity: 'regression' }] },
  });
  const statuses = [
    [[metric(219)]],
    [[metric(170)], { expectIncrease: false }],
    [[]],
    [[metric(200)], { metricId: 'typo' }],
    [[metric(200, { unit: 'ns' })]],
    [[metric(200, { sampleCount: 2 })]],
  ];
  t.strictSame(await Promise.all(statuses.map(async (args) => (await evaluate(...args)).result.status)), [
    'pass',
    'fail',
    'flaky',
    'flaky',
    'flaky',
    'flaky',
  ]);
  t.equal((await server.get('/api/ci/gate-runs?status=fail&gateId=g')).body.count, 2);
  t.hasStrict((await server.get(`/api/ci/gate-runs/${failed.runId}`)).body.run, {
    baselineStatus: 'published',
    result: failed.result,
  });

  const count = async (query, client = server) => (await client.get(`/api/baselines?${query}`)).body.count;
  t.strictSame(
    [
      await count('keyPrefix=shop/pix&status=published'),
      await count('keyPrefix=%25'),
      await count('', server.as({ 'x-workspace-id': 'other' })),
    ],
    [1, 0, 0],
  );
  t.equal((await server.get(path)).body.baseline.status, 'published');
  t.strictSame([(await server.delete(path)).status, (await server.delete(path)).status], [200, 404]);
});
