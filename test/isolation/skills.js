import { viewer } from '../support/rows.js';

export default function rows({ traceId }) {
  const onTrace = (json, params) => ({ ...viewer, names: true, params, json: { traceId, ...json } });

  return {
    listSkills: viewer,
    executeSkill: onTrace({}, { skillId: 'startup_analysis' }),
    analyzeWithSkill: onTrace({ question: 'Why does it start slowly?' }),
    detectIntent: { ...viewer, json: { question: 'quokka' } },
    detectVendor: onTrace(),
  };
}
