import type { Diagnostic } from '../../../schemas/generated/skills.js';
import type { Step } from './definition.js';

const ENDING = ', and was skipped.';

/** How a result tells of a model step that was not asked. */
export function skippedModelStep({ id, type }: Step, reason: string): Diagnostic {
  const what = type === 'diagnostic' ? `The fallback of step ${id}` : `Step ${id}`;
  return { id: `${id}_skipped`, severity: 'info', message: `${what} ${reason}${ENDING}` };
}

export const isSkippedModelStep = ({ id, message }: Diagnostic): boolean =>
  id.endsWith('_skipped') && message.endsWith(ENDING);
