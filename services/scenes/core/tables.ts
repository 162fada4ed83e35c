import type { Analysed } from '../../analysis/skills/present.js';
import { toRows } from '../../analysis/skills/rows.js';
import { CodedError } from '../../platform/errors.js';

/** A displayed step of one of our own Skills, whose columns the caller states. */
export function stepOf<Row>(analysed: Analysed, stepId: string): { rows: Row[]; evidenceRefId: string } {
  const envelope = analysed.envelopes.find(({ meta }) => meta.stepId === stepId);
  if (envelope) return { rows: toRows(envelope.data) as Row[], evidenceRefId: envelope.meta.evidenceRefId };
  throw new CodedError(
    'scene_detection_failed',
    `${analysed.skillId} could not read this trace. Run that Skill by itself to see why.`,
  );
}
