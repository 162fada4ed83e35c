import type { Diagnostic } from '../../../schemas/generated/skills.js';
import type { SkillCall } from './inquiry.js';

const ABOUT_THE_DATA =
  /^(no_|not_|step_failed_)|_(not_found|unknown)$|^(trace_quality|unused_parameters|unsymbolized|launches_overlap|unfinished_slices?)$/;

/** It says what the trace lacks, not what the app did. */
export const isGap = ({ id, evidence = {} }: Diagnostic): boolean =>
  'not_measured' in evidence || ABOUT_THE_DATA.test(id);

/** Worst first. */
export const findingsOf = ({ analysed }: SkillCall): Diagnostic[] =>
  analysed.diagnostics.filter((diagnostic) => diagnostic.severity !== 'info' && !isGap(diagnostic));

/** Whether the trace had the data that the Skill looks at. */
export const hasMeasured = (call: SkillCall): boolean => {
  const { metrics, diagnostics } = call.analysed;
  return (
    findingsOf(call).length > 0 ||
    metrics.some(({ value }) => value !== null) ||
    (metrics.length === 0 && !diagnostics.some(isGap))
  );
};
