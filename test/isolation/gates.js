import { formWith } from '../support/client.js';
import { benchmarkData } from '../support/gates.js';
import { changing, reading, viewer } from '../support/rows.js';

export default function rows({ alert, gate, gating, newBuild }) {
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
    createBuild: { role: 'analyst', form: buildForm },
    listBuilds: viewer,
    getBuild: reading(ofBuild),
    acceptBuild: changing(ofBuild),
    deleteBuild: {
      ...changing(),
      isOwnersOnly: true,
      fresh: async () => ({ params: { id: await newBuild() } }),
    },
    getTrend: { ...viewer, query: { branch: 'work', benchmark: 'cold', metric: 'timeToInitialDisplayMs' } },

    createGate: changing({}, gating),
    listGates: viewer,

    getGate: reading(ofGate),
    getGateReport: reading(ofGate),
    streamGate: reading(ofGate),
    cancelGate: changing(ofGate),

    listAlerts: viewer,
    getAlert: reading({ id: alert.id }),
    acceptAlert: changing({ id: alert.id }, { reason: 'Intended.' }),
    reopenAlert: changing({ id: alert.id }),
  };
}
