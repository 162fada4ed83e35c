import type { Change } from '../../../schemas/generated/evolution.js';
import type { Catalog } from '../../analysis/skills/catalog.js';
import { matchIntent } from '../../analysis/skills/intent.js';
import type { Question } from './question.js';

/** What a workspace has learnt from feedback. */
export interface Generation {
  id: string;
  changes: Change[];
}

/**
 * The question with the notes on the Skills that it calls for, and without retired advice. A question that
 * calls for no Skill may lead to any, so it gets every note.
 */
export function withOverlays(
  question: Question,
  { id: generation, changes }: Generation,
  catalog: Catalog,
): Question {
  if (changes.length === 0) return { ...question, generation };
  const retired = changes.flatMap((change) => (change.kind === 'retire_injection' ? [change.id] : []));
  const subjects = matchIntent(question.query, catalog.all()).map(({ skill }) => skill.name);
  const notes = changes
    .filter((change) => change.kind === 'skill_note')
    .filter(
      ({ id, skillId }) => !retired.includes(id) && (subjects.length === 0 || subjects.includes(skillId)),
    );
  return {
    ...question,
    generation,
    guidance: Object.fromEntries([
      ...Object.entries(question.guidance ?? {}).filter(([id]) => !retired.includes(id)),
      ...notes.map(({ id, content }) => [id, content] as const),
    ]),
    followUps: notes.flatMap(({ skillId, followUp }) =>
      followUp ? [{ after: skillId, run: followUp }] : [],
    ),
  };
}
