// What a cohort of rated runs points at. Comments are never read.
import type { SkillTally } from '../../schemas/generated/agent/results.js';
import type { Change, SkillNote } from '../../schemas/generated/evolution.js';
import { distinct, groupBy } from '../platform/collections.js';
import { fingerprint } from '../platform/hash.js';
import type { Case } from './cases.js';

export const NEEDED = { cases: 8, complaints: 3 };
const WANTED_MORE = ['insufficient_evidence', 'too_shallow', 'missed_root_cause'];

export interface Signal {
  /** `thin`: a Skill's answers lacked something. `failing`: a Skill was retried in vain. `misleading`: advice did harm. */
  kind: 'thin' | 'failing' | 'misleading';
  /** A Skill, or a piece of advice. */
  id: string;
  complaints: Case[];
}

const sole = (skills: SkillTally[]): SkillTally | undefined => (skills.length === 1 ? skills[0] : undefined);

function blamed(
  kind: Signal['kind'],
  complaints: Case[],
  dimensions: string[],
  blame: (skills: SkillTally[]) => SkillTally | undefined,
): Signal[] {
  const marked = complaints.filter((one) => one.dimensions.some((name) => dimensions.includes(name)));
  return [...groupBy(marked, ({ manifest }) => blame(manifest.skills)?.skillId ?? '')]
    .filter(([id]) => id)
    .map(([id, complaints]) => ({ kind, id, complaints }));
}

/** Those with the most complaints first. */
export function signalsIn(cohort: Case[]): Signal[] {
  const complaints = cohort.filter(({ isNegative }) => isNegative);
  const praised = cohort.filter(({ isNegative }) => !isNegative);
  const given = (id: string, cases: Case[]): Case[] =>
    cases.filter(({ manifest }) => manifest.injections.includes(id));
  const share = (id: string, cases: Case[]): number => given(id, cases).length / cases.length;
  return [
    ...blamed(
      'thin',
      complaints,
      WANTED_MORE,
      (skills) => sole(skills.filter(({ emptyResultCount }) => emptyResultCount > 0)) ?? skills[0],
    ),
    ...blamed('failing', complaints, ['too_slow'], (skills) =>
      sole(skills.filter(({ errorCount }) => errorCount >= 2)),
    ),
    ...distinct(complaints.flatMap(({ manifest }) => manifest.injections))
      .filter((id) => share(id, complaints) > share(id, praised))
      .map((id): Signal => ({ kind: 'misleading', id, complaints: given(id, complaints) })),
  ]
    .filter(({ complaints }) => complaints.length >= NEEDED.complaints)
    .sort((a, b) => b.complaints.length - a.complaints.length);
}

/** Its words are fixed, so nothing that a user or a trace wrote reaches a system prompt. */
export const noteOn = (skillId: string, followUp?: string): SkillNote => ({
  kind: 'skill_note',
  id: `note-${fingerprint([skillId, followUp]).slice(0, 16)}`,
  skillId,
  followUp,
  content: followUp
    ? `After ${skillId}, also run ${followUp}, and report what it finds.`
    : `If ${skillId} fails, do not call it again. Answer from other Skills or from SQL.`,
});

export function wordingOf(
  change: Change,
  complaints: number,
): { title: string; rationale: string; expectedEffect: string } {
  if (change.kind === 'retire_injection') {
    return {
      title: `Stop giving the advice ${change.id}`,
      rationale: `It was given in ${complaints} runs that were rated negative, and less often in those rated positive.`,
      expectedEffect: 'Runs no longer get it.',
    };
  }
  const { skillId, followUp } = change;
  return followUp
    ? {
        title: `Run ${followUp} after ${skillId}`,
        rationale: `${complaints} answers from ${skillId} were rated as lacking. ${followUp} gave answers that were rated positive, and finds problems in the traces of the first complaints.`,
        expectedEffect: `Answers that use ${skillId} also report what ${followUp} finds, and take that much longer.`,
      }
    : {
        title: `Do not retry ${skillId}`,
        rationale: `It failed twice or more in each of ${complaints} runs that were rated too slow.`,
        expectedEffect: 'A model gives up on it after one failure.',
      };
}
