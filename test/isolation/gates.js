import { formWith } from '../support/client.js';
import { benchmarkData } from '../support/gates.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows(world) {
  const { owner, traceIds, batch, snapshotIds, comparison, gate, gating } = world;
  const viewer = { role: 'viewer' };
  const reading = (params) => ({ ...viewer, names: true, params });
  const changing = (params, json) => ({ role: 'analyst', names: true, params, json });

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

  const result = { columns: ['a'], rows: [[1]] };
  const inBatch = { runId: batch.id };
  const ofComparison = { comparisonId: comparison.id };
  const ofSnapshot = { snapshotId: snapshotIds[0] };
  const ofGate = { id: gate.id };
  const ofBuild = { id: gating.baseline.buildId };
  const buildForm = () => {
    const [[name, content]] = Object.entries(benchmarkData({ timeToInitialDisplayMs: [1, 2] }));
    const form = formWith(content, name);
    form.append('commit', 'abc');
    form.append('branch', 'other');
    return form;
  };

  return {
    // A trace of another workspace fails by itself, as an unknown one does.
    createBatch: { role: 'analyst', json: { skillId: 'startup_analysis', traceIds } },
    listBatches: viewer,
    getBatch: reading(inBatch),
    streamBatch: reading(inBatch),
    exportBatch: reading(inBatch),
    cancelBatch: changing(inBatch),
    promoteBatch: changing(inBatch, {}),
    compareBatch: changing(inBatch, {}),

    listSnapshots: viewer,
    getSnapshot: reading(ofSnapshot),
    updateSnapshot: { ...changing(ofSnapshot, { visibility: 'workspace' }), isOwnersOnly: true },
    findSimilarSnapshots: { ...reading(ofSnapshot), json: {} },

    createComparison: changing({}, world.comparing),

    getComparison: reading(ofComparison),
    streamComparison: reading(ofComparison),
    exportComparison: reading(ofComparison),
    changeBaseline: changing(ofComparison, { baselineSnapshotId: snapshotIds[1] }),

    getReport: reading({ reportId: comparison.reportId }),
    exportReport: reading({ reportId: comparison.reportId }),
    deleteReport: {
      role: 'workspace_admin',
      names: true,
      fresh: async () => ({ params: { reportId: (await world.newComparison()).reportId } }),
    },

    exportResult: { ...viewer, json: { result } },
    exportSession: { ...viewer, json: { results: [{ name: 'a', result }] } },
    exportAnalysis: { ...viewer, json: { sessionId: 's' } },
    listExportFormats: viewer,

    createBuild: { role: 'analyst', form: buildForm },
    listBuilds: viewer,
    getBuild: reading(ofBuild),
    acceptBuild: changing(ofBuild),
    deleteBuild: {
      ...changing(),
      isOwnersOnly: true,
      fresh: async () => ({ params: { id: await world.newBuild() } }),
    },
    getTrend: { ...viewer, query: { branch: 'work', benchmark: 'cold', metric: 'timeToInitialDisplayMs' } },

    createGate: changing({}, gating),
    listGates: viewer,

    getGate: reading(ofGate),
    getGateReport: reading(ofGate),
    streamGate: reading(ofGate),
    cancelGate: changing(ofGate),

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
