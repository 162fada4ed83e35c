import type { Claim } from '../../../analysis/evidence/claims.js';
import type { Language } from '../chinese/index.js';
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

const REASONS_IN_CHINESE: Record<Reason, string> = {
  constant_in_query: '来自查询语句本身，而不是 trace',
  not_a_measurement: '是一个 id，不是测量值',
  wrong_unit: '的单位与查询算出的单位不符',
  wrong_subject: '所描述的对象不是该单元格测量的对象',
  wrong_direction: '所说的变化方向与单元格相反',
  own_query: '来自模型自写的查询，未经任何测试',
  unit_unknown: '所在的列没有标明单位',
  wording_unchecked: '见于证据，但句子的含义与单元格不完全一致',
};

function inChinese({ stated = '某项陈述', problem, references }: Claim): string {
  if (problem === 'no_citation') return `${stated} 没有引用。`;
  if (isReason(problem)) {
    const labels = references.flatMap(({ cell }) => (cell ? labelOf(cell, 'zh-CN') : []));
    return `${stated} ${REASONS_IN_CHINESE[problem]}（${labels.join('；')}）。`;
  }
  return `${stated} 未得到证实：${placesOf(references, '的值为', '不存在').join('；')}。`;
}

const placesOf = (references: Claim['references'], holds: string, isMissing: string): string[] =>
  references.map(
    ({ evidenceRefId, rowIndex, column, cell }) =>
      `${evidenceRefId}:${rowIndex}:${column} ${cell ? `${holds} ${JSON.stringify(cell.value).slice(0, 200)}` : isMissing}`,
  );

export const isReason = (problem = ''): problem is Reason => Object.hasOwn(REASONS, problem);

/** Why a claim is not verified, for the model and for the reader. */
export function describeProblem(claim: Claim, language: Language = 'en'): string {
  if (language === 'zh-CN') return inChinese(claim);
  const { stated = 'A statement', problem, references } = claim;
  if (problem === 'no_citation') return `${stated} has no citation.`;
  if (isReason(problem)) {
    const labels = references.flatMap(({ cell }) => (cell ? labelOf(cell) : []));
    return `${stated} ${REASONS[problem]} (${labels.join('; ')}).`;
  }
  return `${stated} is not borne out: ${placesOf(references, 'holds', 'does not exist').join(', and ')}.`;
}
