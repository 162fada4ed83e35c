import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { isCaveat, isGap } from '../../analysis/skills/caveats.js';
import { toRows } from '../../analysis/skills/rows.js';
import type { SkillCall } from './fieldwork.js';

/** The Skill that times slices, and judges none. */
export const SLICES = 'slice_analysis';

function ratingsOf({ analysed: { skillId, envelopes } }: SkillCall): unknown[] {
  const launches =
    skillId === 'startup_analysis' && envelopes.find(({ meta }) => meta.stepId === 'get_startups');
  return launches ? toRows(launches.data).map(({ rating }) => rating) : [];
}

export const isQuickLaunch = (call: SkillCall): boolean =>
  ratingsOf(call).length > 0 && ratingsOf(call).every((rating) => rating === 'good');

/** The share of an event that a part took, as in "(65%)". */
const shareOf = ({ message }: Diagnostic): number | undefined =>
  Number(/\((\d+)%\)/.exec(message)?.[1]) || undefined;

export const findingsOf = ({ analysed }: SkillCall): Diagnostic[] =>
  analysed.diagnostics.filter((diagnostic) => diagnostic.severity !== 'info' && !isGap(diagnostic));

export const hasFindings = (call: SkillCall): boolean => findingsOf(call).length > 0;

/** Worth knowing, and no fault. */
export const remarksOf = ({ analysed }: SkillCall): Diagnostic[] =>
  analysed.diagnostics.filter((diagnostic) => diagnostic.severity === 'info' && !isCaveat(diagnostic));

/** One part takes most of the event, so that is where time can be won even if the whole is quick. */
export const isLopsided = (call: SkillCall): boolean =>
  remarksOf(call).some((remark) => (shareOf(remark) ?? 0) > 50);

/** Whether the trace had the data that the Skill looks at. */
export const hasMeasured = (call: SkillCall): boolean => {
  const { metrics, diagnostics } = call.analysed;
  return (
    hasFindings(call) ||
    metrics.some(({ value }) => value !== null) ||
    (metrics.length === 0 && !diagnostics.some(isGap))
  );
};

/** The trace lacks the Skill's data, or leaves its main question open, as whether a baseline profile applies. */
export const isUnchecked = (call: SkillCall): boolean =>
  !hasMeasured(call) ||
  call.analysed.diagnostics.some(({ id }) => id === 'profile_unknown' || id === 'vendor_unknown');
