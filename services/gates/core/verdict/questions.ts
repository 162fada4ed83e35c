// What is asked of each benchmark that both sides have.
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import { mapInSlices } from '../../../platform/turns.js';
import type { History, Match } from '../builds/matching.js';
import { describeMetric, type MetricInfo } from '../metrics/table.js';
import { branchLevel } from './branch-level.js';
import { isOnNeitherSide } from './missing.js';
import { defaultRules, infoFor, keysIn, type KeyedRule } from './rules.js';
import { valuesOf, type MetricQuestion } from './samples.js';

export interface Inquiry {
  match: Match;
  questions: MetricQuestion[];
  /** Why nothing is gated, if nothing is. */
  obstacle?: string;
  /** That is no fault of the candidate's, so it does not hold the gate up. */
  isExcused?: boolean;
}

/** A proposed change must keep what its base has. The branch itself must keep all that it has had since an acceptance. */
function runsToKeepUpWith({ commits, isOwnBranch }: History): Benchmark[] {
  const accepted = Math.max(
    0,
    commits.findLastIndex(({ isAccepted }) => isAccepted),
  );
  return commits
    .slice(isOwnBranch ? accepted : -1)
    .flatMap(({ runs }) => runs.map(({ benchmark }) => benchmark));
}

function inquire(match: Match, rules: KeyedRule[], paired: boolean): Inquiry {
  const { baseline, history, candidate, excuse } = match;
  const refused = (obstacle: string): Inquiry => ({ match, questions: [], obstacle });
  if (excuse !== undefined || !baseline) {
    const isNew = 'The baseline does not have this benchmark yet, so there is nothing to compare with.';
    return { ...refused(excuse ?? isNew), isExcused: true };
  }
  if (!candidate)
    return refused(
      'The candidate does not have this benchmark. Check whether it was renamed, or failed to run.',
    );
  const [before, after] = [baseline.startupType, candidate.startupType];
  if (before && after && before !== after)
    return refused(
      `The baseline has ${before} starts and the candidate ${after} starts, which are never compared.`,
    );

  const current = history ? runsToKeepUpWith(history) : [baseline];
  const compared = [...current, candidate];
  const sides = {
    baseline: current.map(({ iterations }) => iterations),
    candidate: candidate.iterations,
    isPaired: paired && !compared.some(({ isOrderUnknown }) => isOrderUnknown),
  };
  const gated = rules.length > 0 ? rules : defaultRules(compared, keysIn(current));
  const gatedKeys = new Set(gated.map(({ key }) => key));
  const shown = keysIn(compared).filter((key) => !gatedKeys.has(key));
  const about = (key: string, info: MetricInfo): MetricQuestion => ({
    sides,
    key,
    info,
    branch: history && branchLevel(history, key, info, valuesOf(candidate.iterations, key)),
  });
  return {
    match,
    questions: [
      ...gated.map((keyed) => ({ ...about(keyed.key, infoFor(keyed)), rule: keyed.rule })),
      ...shown.map((key) => about(key, describeMetric(key))),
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
