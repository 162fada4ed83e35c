// Small tables to cite, shaped as the Skills' are.
import { checkAnswer } from '../../dist/services/agent/core/index.js';
import { Evidence } from '../../dist/services/analysis/evidence/citations.js';
import { describeColumns } from '../../dist/services/analysis/skills/envelope.js';

/** `rows` are objects. Its id is `ev_` and the name. */
export const tableOf = (name, title, rows, meta = {}) => ({
  meta: {
    evidenceRefId: `ev_${name}`,
    type: 'skill_result',
    source: 'a:b',
    skillId: 'a',
    stepId: name,
    ...meta,
  },
  data: { columns: Object.keys(rows[0]), rows: rows.map(Object.values) },
  display: { title, columns: describeColumns({}, rows) },
});

/** For each of a model's claims, what is wrong with it, or else its level. */
export const verdictsOn = (text, ...tables) =>
  checkAnswer(text, new Evidence(tables), { isByModel: true })
    .claims.map(({ problem, support }) => problem ?? support)
    .join(' ');
