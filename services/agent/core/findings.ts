import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { isCaveat, isGap } from '../../analysis/skills/caveats.js';
import { toRows } from '../../analysis/skills/rows.js';
import type { SkillCall } from './fieldwork.js';

/** The Skill that times slices, and judges none. */
export const SLICES = 'slice_analysis';

/** Every launch spends its time on something. These shares of it are a problem only if it is slow. */
const ORDINARY_LAUNCH_WORK = [
  'bind_application',
  'activity',
  'views',
  'compose',
  'render_thread',
  'code_loading',
  'native_libraries',
];
const SEVERITIES = ['critical', 'warning', 'info'];

function ratingsOf({ analysed: { skillId, envelopes } }: SkillCall): unknown[] {
  const launches =
    skillId === 'startup_analysis' && envelopes.find(({ meta }) => meta.stepId === 'get_startups');
  return launches ? toRows(launches.data).map(({ rating }) => rating) : [];
}

export const isQuickLaunch = (call: SkillCall): boolean =>
  ratingsOf(call).length > 0 && ratingsOf(call).every((rating) => rating === 'good');

const isProblem = (call: SkillCall, { id, severity }: Diagnostic): boolean =>
  severity !== 'info' && !(ORDINARY_LAUNCH_WORK.includes(id) && isQuickLaunch(call));

/** The share of an event that a part took, as in "(65%)". */
const shareOf = ({ message }: Diagnostic): number | undefined =>
  Number(/\((\d+)%\)/.exec(message)?.[1]) || undefined;

/** The first time that it gives: a part's, or that of the event where each has a finding of its own. */
const durationOf = ({ message }: Diagnostic): number => Number(/([\d.]+) ms\b/.exec(message)?.[1] ?? 0);

/** Worst first. Among equals, parts of an event go by size, and the rest keep their places. */
function ranked(diagnostics: Diagnostic[]): Diagnostic[] {
  return SEVERITIES.flatMap((level) => {
    const equals = diagnostics.filter((diagnostic) => diagnostic.severity === level && !isGap(diagnostic));
    const parts = equals.filter(shareOf).sort((a, b) => durationOf(b) - durationOf(a));
    return equals.map((diagnostic) => (shareOf(diagnostic) && parts.shift()) || diagnostic);
  });
}

export const findingsOf = (call: SkillCall): Diagnostic[] =>
  ranked(call.analysed.diagnostics.filter((diagnostic) => isProblem(call, diagnostic)));

export const hasFindings = (call: SkillCall): boolean => findingsOf(call).length > 0;

/** Worth knowing, and no fault. */
export const remarksOf = (call: SkillCall): Diagnostic[] =>
  ranked(
    call.analysed.diagnostics
      .filter((diagnostic) => !isProblem(call, diagnostic) && !isCaveat(diagnostic))
      .map((diagnostic) => ({ ...diagnostic, severity: 'info' })),
  );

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
