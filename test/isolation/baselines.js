import { changing, reading, viewer } from '../support/rows.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ owner }) {
  const metrics = [{ metricId: 'ttid', median: 100 }];
  const baseline = {
    baselineId: 'ours',
    status: 'draft',
    key: { appId: SECRET, deviceId: 'd', buildId: 'b', cuj: 'c' },
    metrics,
  };
  const newBaseline = async (baselineId) => ({
    params: {
      id: (await succeed(owner.post('/api/baselines', { ...baseline, baselineId }))).baseline.baselineId,
    },
  });
  const evaluation = {
    gateId: 'g',
    baselineId: 'ours',
    ciSource: 'ci',
    rules: [{ metricId: 'ttid', threshold: 0.1 }],
    candidate: { kind: 'trace', traceId: 't', metrics },
  };
  const ourBaseline = await newBaseline('ours');
  const { runId } = await succeed(owner.post('/api/ci/gate-eval', { ...evaluation, ciSource: SECRET }));

  return {
    saveBaseline: {
      role: 'analyst',
      json: { ...baseline, baselineId: 'shared-name', key: { ...baseline.key, appId: 'a' } },
    },
    listBaselines: viewer,
    getBaseline: reading(ourBaseline.params),
    deleteBaseline: { ...changing(), fresh: () => newBaseline('doomed') },
    evaluateThresholds: { role: 'analyst', json: evaluation },
    listThresholdRuns: viewer,
    getThresholdRun: reading({ runId }),
  };
}
