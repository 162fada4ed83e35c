// Which cases curation may look at, and which the gate replays. No trace is in two splits.
import type { Change } from '../../schemas/generated/evolution.js';
import { onePerTrace, type Case } from './cases.js';

export const SPLIT_SIZES = { training: 3, validation: 3, holdout: 2 };

/** The first third of the complaints. The others are left for the gate. */
export function trainingCases(complaints: Case[]): Case[] {
  const cases = onePerTrace(complaints);
  return cases.slice(0, Math.min(SPLIT_SIZES.training, Math.ceil(cases.length / 3)));
}

const touches = (change: Change, { manifest }: Case): boolean =>
  change.kind === 'skill_note'
    ? manifest.skills.some(({ skillId }) => skillId === change.skillId)
    : manifest.injections.includes(change.id);

/**
 * Validation cases are complaints, which the change must help. Holdout cases are answers that people liked, which it
 * must not harm, or failing those one complaint. The latest are taken, so new ratings replace a case that cannot run.
 */
export function gateCases(
  cases: Case[],
  change: Change,
  trainedOn: string[],
): Record<'validation' | 'holdout', Case[]> {
  const latestFirst = cases
    .filter((one) => touches(change, one) && !trainedOn.includes(one.traceHash))
    .reverse();
  const pool = onePerTrace(latestFirst.sort((a, b) => Number(b.isNegative) - Number(a.isNegative)));
  const praised = pool.filter(({ isNegative }) => !isNegative);
  const holdout = praised.length > 0 ? praised.slice(0, SPLIT_SIZES.holdout) : pool.slice(-1);
  const complaints = pool.filter((one) => one.isNegative && !holdout.includes(one));
  return { validation: complaints.slice(0, SPLIT_SIZES.validation), holdout };
}
