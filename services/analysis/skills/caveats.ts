// Which of a Skill's diagnostics are about the data, and not about the app.
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import type { Skill } from './definition.js';

const ABOUT_THE_DATA =
  /^(no_|not_|step_failed_)|_(not_found|unknown|unfinished)$|^(trace_quality|unused_parameters|unsymbolized|launches_overlap|unfinished_slices?)$/;

/** It says what the trace lacks, not what the app did. */
export const isGap = ({ id, evidence = {} }: Diagnostic): boolean =>
  'not_measured' in evidence || ABOUT_THE_DATA.test(id);

/** A Skill that only describes, as the list of scenes does, gives no all-clear. */
export const canFindFault = ({ steps }: Skill): boolean =>
  steps.some((step) =>
    step.type === 'diagnostic'
      ? step.rules.some(({ id = '', severity }) => severity !== 'info' && !ABOUT_THE_DATA.test(id))
      : step.type !== 'atomic',
  );

/** A gap, or a choice that was made for the caller. */
export const isCaveat = (diagnostic: Diagnostic): boolean =>
  isGap(diagnostic) || diagnostic.id === 'app_chosen';
