// What is asked of each benchmark that both sides have.
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import { distinct } from '../../../platform/collections.js';
import { mapInSlices } from '../../../platform/turns.js';
import type { Match } from '../builds/matching.js';
import { describeMetric } from '../metrics/table.js';
import { isOnNeitherSide } from './missing.js';
import { defaultRules, infoFor, type KeyedRule } from './rules.js';
import type { MetricQuestion } from './samples.js';

export interface Inquiry {
  match: Match;
  questions: MetricQuestion[];
  /** Why nothing is gated, if nothing is. */
  obstacle?: string;
  /** That is no fault of the candidate's, so it does not hold the gate up. */
  isExcused?: boolean;
}

const keysIn = (benchmarks: Benchmark[]): string[] =>
  distinct(benchmarks.flatMap(({ iterations }) => iterations.flatMap(({ metrics }) => Object.keys(metrics))));

function inquire(match: Match, rules: KeyedRule[], paired: boolean): Inquiry {
  const { eras, candidate } = match;
  const current = eras[0] ?? [];
  const refused = (obstacle: string): Inquiry => ({ match, questions: [], obstacle });
  if (!current[0]) {
    const obstacle = 'The baseline does not have this benchmark yet, so there is nothing to compare with.';
    return { ...refused(obstacle), isExcused: true };
  }
  if (!candidate)
    return refused(
      'The candidate does not have this benchmark. Check whether it was renamed, or failed to run.',
    );
  const [before, after] = [current[0].startupType, candidate.startupType];
  if (before && after && before !== after)
    return refused(
      `The baseline has ${before} starts and the candidate ${after} starts, which are never compared.`,
    );

  const compared = [...current, candidate];
  const sides = {
    baseline: eras.map((era) => era.map(({ iterations }) => iterations)),
    candidate: candidate.iterations,
    isPaired: paired && !compared.some(({ isOrderUnknown }) => isOrderUnknown),
  };
  const gated = rules.length > 0 ? rules : defaultRules(compared, keysIn(current));
  const gatedKeys = new Set(gated.map(({ key }) => key));
  const shown = keysIn(compared).filter((key) => !gatedKeys.has(key));
  return {
    match,
    questions: [
      ...gated.map((keyed) => ({ sides, key: keyed.key, info: infoFor(keyed), rule: keyed.rule })),
      ...shown.map((key) => ({ sides, key, info: describeMetric(key) })),
    ],
    obstacle:
      gated.length === 0 ? 'The sides share no launch, frames or reported metrics to gate on.' : undefined,
  };
}

/** A rule is about the benchmarks that have its metric. Only one that none has is reported as missing. */
export async function inquiriesOf(matches: Match[], rules: KeyedRule[], paired = false): Promise<Inquiry[]> {
  const inquiries = await mapInSlices(matches, (match) => inquire(match, rules, paired));
  if (rules.length === 0) return inquiries;
  const answerable = inquiries.flatMap(({ questions }) => questions.filter((one) => !isOnNeitherSide(one)));
  const found = new Set(answerable.map(({ key }) => key));
  return inquiries.map((inquiry) => {
    const questions = inquiry.questions.filter(
      (one) => !one.rule || !found.has(one.key) || !isOnNeitherSide(one),
    );
    if (inquiry.obstacle ?? questions.some(({ rule }) => rule)) return { ...inquiry, questions };
    return {
      ...inquiry,
      questions,
      obstacle: 'It has none of the metrics that the rules name.',
      isExcused: true,
    };
  });
}
