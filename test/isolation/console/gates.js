import { reading, viewer } from '../../support/rows.js';

const changing = (params, form) => ({ role: 'analyst', names: true, params, form });

export default function rows({ alert, gate, gating, newBuild }) {
  const [ofAlert, ofGate, ofBuild] = [alert.id, gate.id, gating.baseline.buildId].map((id) => ({ id }));
  const paged = { limit: '5', cursor: '' };
  const amongBenchmarks = { search: 'cold', offset: '0' };
  const trend = { branch: 'work', benchmark: 'cold', metric: 'timeToInitialDisplayMs' };

  return {
    'GET ~': { ...viewer, query: { branch: 'work', ...amongBenchmarks } },
    'POST ~/sample': { role: 'analyst' },
    'POST ~/sample/remove': { role: 'analyst' },
    'GET ~/trend': { ...viewer, query: { ...trend, device: '', limit: '30', around: 'c1' } },

    'GET ~/alerts': { ...viewer, query: { branch: '', state: 'open', ...paged } },
    'GET ~/alerts/:id': reading(ofAlert),
    'POST ~/alerts/:id/accept': changing(ofAlert, { reason: 'Intended.' }),
    'POST ~/alerts/:id/reopen': changing(ofAlert),

    'GET ~/builds': { ...viewer, query: { branch: 'work', commit: '', device: '', candidate: '', ...paged } },
    'GET ~/builds/:id': { ...reading(ofBuild), query: amongBenchmarks },
    'POST ~/builds/:id/accept': changing(ofBuild),
    'POST ~/builds/:id/delete': {
      ...changing(),
      isOwnersOnly: true,
      fresh: async () => ({ params: { id: await newBuild() } }),
    },

    'GET ~/gates': { ...viewer, query: { buildId: ofBuild.id, ...paged } },
    'POST ~/gates': changing({}, { baseline: ofBuild.id, candidate: gating.candidate.buildId }),
    'GET ~/gates/:id': reading(ofGate),
    'POST ~/gates/:id/cancel': changing(ofGate),
  };
}
