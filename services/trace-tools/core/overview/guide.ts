// What an overview says of a trace that has none of the usual subjects, and no fault.
import type { Quality } from '../../../../schemas/generated/common.js';
import type { Skill } from '../../../analysis/skills/definition.js';
import type { Analysed } from '../../../analysis/skills/present.js';

export interface Guide {
  /** Absent if a report can lead, as that on power does in a trace of power rails. */
  headline?: string;
  /** Why each of the usual Skills measured nothing, with what to record. */
  missing: string[];
  /** Skills that can say more about what the trace does hold. */
  suggested: string[];
}

function suggestionOf({ name, meta, inputs = [] }: Skill): string {
  const required = inputs.filter((input) => input.required).map((input) => input.name);
  return `${name}${required.length > 0 ? `, given ${required.join(' and ')}` : ''}: ${meta.description}`;
}

interface Outcome {
  hasReport: boolean;
  empty: Analysed[];
  suggested: Skill[];
}

export function guideOf(
  { contents }: Quality,
  app: unknown,
  { hasReport, empty, suggested }: Outcome,
): Guide {
  const held = new Intl.ListFormat('en-GB').format(contents.map((name) => name.replaceAll('_', ' ')));
  const whose = typeof app === 'string' && app !== '' ? ` of ${app}` : '';
  return {
    headline:
      hasReport && !whose
        ? undefined
        : `No launch, frames, hang, heap dump or profile${whose} could be measured. The trace holds ${held || 'no kind of data that a Skill reads'}.`,
    missing: empty.map(({ skillName, summary }) => `${skillName}: ${summary}`),
    suggested: suggested.map(suggestionOf),
  };
}
