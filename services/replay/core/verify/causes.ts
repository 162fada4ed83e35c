// Looks for a gate's causes again, in the critical paths that the archive holds.
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import type { GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { numbersIn } from '../../../analysis/evidence/numbers.js';
import {
  compare,
  describeCause,
  explain,
  profileFor,
  readProfile,
  splitBy,
  tracesToProfile,
  type Comparison,
} from '../../../gates/core/index.js';
import type { KeptRecord } from '../format.js';
import { isOfFirstRelease } from './change.js';
import { confirmed, quoted, refuted, unchecked, type Check } from './contents.js';
import { levelRange, type Side } from './values.js';

type Test = (finding: string) => boolean;

/** Release 0.1.0 blamed the growth of an innermost slice in one thread and state. */
function byInnermostSlice(profiles: Comparison['sides']): Test {
  const comparison = compare(profiles, 1, false);
  const growths = splitBy(comparison, comparison.parts, ({ stack, thread, state }) =>
    JSON.stringify([stack.at(-1), thread, state]),
  );
  return (finding) => {
    const [amount] = numbersIn(/[\d.,]+ ms longer/.exec(finding)?.[0] ?? '');
    return growths.some(({ parts: [part], before, after }) => {
      const slice = part?.stack.at(-1) ?? '';
      if (
        !amount ||
        !(slice.startsWith('(')
          ? /^(Code outside|The system,|GPU work)/.test(finding)
          : finding.startsWith(`${slice} `))
      )
        return false;
      const [[least, most], [low, high]] = [levelRange(before), levelRange(after)];
      const stated = Number(amount.digits);
      return stated >= low - most - amount.leeway && stated <= high - least + amount.leeway;
    });
  };
}

function byExplaining(metric: GateMetric, profiles: Comparison['sides'], share: number): Test {
  // A cause that proves a regression has replaced the verdict that it was sought under.
  const verdicts = metric.evidence === 'cause' ? (['inconclusive', 'unchanged'] as const) : [metric.verdict];
  const said = verdicts
    .flatMap((verdict) => explain({ ...metric, verdict }, profiles, { share, budget: 1 })?.causes ?? [])
    .map((cause) => describeCause(cause));
  return (finding) => said.includes(finding);
}

export function checkCauses(
  findings: KeptRecord[],
  metrics: GateMetric[],
  [baseline, candidate]: [Side, Side],
): Check[] {
  if (findings.length === 0) return [];
  const held = new Set<string | undefined>();
  const tests = metrics.flatMap((metric): Test[] => {
    const source = metric.gated && profileFor(metric.key);
    if (!source) return [];
    const profilesOf = (benchmark: Benchmark | undefined) =>
      tracesToProfile(benchmark).flatMap((traceId) => {
        const { analysed, isRedacted } =
          baseline.resultsOf(traceId).find(({ record }) => record.label === source.skillId) ?? {};
        if (!analysed || isRedacted) return [];
        for (const { meta } of analysed.envelopes) held.add(meta.evidenceRefId);
        return readProfile(traceId, analysed, source.column) ?? [];
      });
    const after = profilesOf(candidate.builds[0]);
    return baseline.builds.flatMap((build) => {
      const profiles: Comparison['sides'] = [profilesOf(build), after];
      if (profiles.some(({ length }) => length === 0)) return [];
      return isOfFirstRelease(metric)
        ? byInnermostSlice(profiles)
        : byExplaining(metric, profiles, source.share);
    });
  });

  return findings.map(({ body, rests_on = [] }) => {
    const subject = `the cause ${quoted(body)}`;
    if (tests.some((test) => test(body))) return confirmed(subject);
    return rests_on.some((id) => id.startsWith('ev_') && !held.has(id))
      ? unchecked(subject, 'the tables that it was found in are not all in the replay, as they were')
      : refuted(subject, 'its tables show no such growth');
  });
}
