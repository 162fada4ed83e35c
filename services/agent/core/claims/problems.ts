import type { Claim } from '../../../analysis/evidence/claims.js';
import { labelOf } from './labels.js';

/** What follows a model's number that its cell holds, where the check cannot vouch for more. */
export const UNCONFIRMED = { en: '[unconfirmed]', 'zh-CN': '[待确认]' };

/** Faults of a figure that its cell does hold, and reasons to doubt one. */
const REASONS = {
  constant_in_query: "comes from the query's own text, not from the trace",
  not_a_measurement: 'is an id, and measures nothing',
  wrong_unit: 'is not in the unit that the query computes',
  wrong_subject: 'is said of something that its cell does not measure',
  wrong_direction: 'is said to go the other way than its cells do',
  own_query: "comes from the model's own query, which nobody has tested",
  unit_unknown: 'is in a column that names no unit',
  wording_unchecked: 'is in the evidence, but its sentence says more, or less, than the cell does',
};

export type Reason = keyof typeof REASONS;

export const isReason = (problem = ''): problem is Reason => Object.hasOwn(REASONS, problem);

/** Why a claim is not verified, for the model and for the reader. */
export function describeProblem({ stated = 'A statement', problem, references }: Claim): string {
  if (problem === 'no_citation') return `${stated} has no citation.`;
  if (isReason(problem)) {
    const labels = references.flatMap(({ cell }) => (cell ? labelOf(cell) : []));
    return `${stated} ${REASONS[problem]} (${labels.join('; ')}).`;
  }
  const places = references.map(
    ({ evidenceRefId, rowIndex, column, cell }) =>
      `${evidenceRefId}:${rowIndex}:${column} ${cell ? `holds ${JSON.stringify(cell.value).slice(0, 200)}` : 'does not exist'}`,
  );
  return `${stated} is not borne out: ${places.join(', and ')}.`;
}
