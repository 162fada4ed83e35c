// A gate's answer in a few sentences.
import type { BenchmarkVerdict, GateMetric, GateVerdict } from '../../../schemas/generated/gates/gates.js';
import { counted } from '../../analysis/format.js';
import { describeCause, describeExplained, unquoted, type Quote } from './causes/wording.js';
import { describeMetric } from './metrics/table.js';
import { worsening } from './verdict/samples.js';
import {
  causesOf,
  describeResolution,
  describeSlowIterations,
  describeVerdict,
  gatedMetrics,
  titleOf,
} from './wording.js';

interface Finding {
  benchmark: BenchmarkVerdict;
  metric: GateMetric;
}

/** A change in units of its metric's tolerance, which makes unlike metrics comparable. */
const relative = (change: number, { tolerance, minEffect }: GateMetric): number =>
  change / ([tolerance, minEffect].find(Boolean) ?? Number.EPSILON);

const severity = (metric: GateMetric): number => relative(worsening(metric, metric.delta ?? 0), metric);

const highest = (findings: Finding[], scoreOf: (metric: GateMetric) => number): Finding | undefined =>
  findings.toSorted((a, b) => scoreOf(b.metric) - scoreOf(a.metric))[0];

const withVerdict = (findings: Finding[], wanted: GateMetric['verdict']): Finding[] =>
  findings.filter(({ metric }) => metric.verdict === wanted);

export function summarise(
  verdict: GateVerdict,
  benchmarks: BenchmarkVerdict[],
  quote: Quote = unquoted,
): string {
  const findings = benchmarks.flatMap((benchmark) =>
    gatedMetrics(benchmark).map((metric) => ({ benchmark, metric })),
  );
  const where = (benchmark: BenchmarkVerdict): string =>
    benchmarks.length > 1 ? `In ${quote(titleOf(benchmark))}: ` : '';
  const labelOf = ({ key, label }: GateMetric): string =>
    /^startup\.\w+$/.test(key) && label !== key ? label : quote(label);
  const told = ({ benchmark, metric }: Finding): string =>
    where(benchmark) + describeVerdict(metric, labelOf(metric));

  function passed(): (string | undefined)[] {
    const leading = findings.filter(({ metric }) => describeMetric(metric.key).isLeading);
    const blurriest = (among: Finding[]) =>
      highest(among, (metric) => relative(metric.resolution ?? 0, metric));
    const missed = [...new Set([blurriest(leading), blurriest(findings)])].flatMap((one) =>
      one?.metric.resolution === undefined
        ? []
        : `${describeResolution(one.metric)} in ${labelOf(one.metric).replace(/^Time /, 'time ')}`,
    );
    const best = highest(withVerdict(findings, 'improved'), (metric) => -severity(metric));
    const slow = leading.find(({ metric }) => metric.slowIterations);
    const unseen = benchmarks.filter(({ notCompared }) => notCompared).length;
    return [
      `No regression shows in ${counted(findings.length, 'gated metric')}.`,
      missed.length > 0
        ? `This run could have missed a worsening of up to ${missed.join(', or ')}.`
        : undefined,
      best && told(best),
      slow &&
        `${where(slow.benchmark)}${labelOf(slow.metric)} is ${describeSlowIterations(slow.metric)}, which may be chance.`,
      unseen > 0 ? `${counted(unseen, 'benchmark')} could not be compared.` : undefined,
    ];
  }

  function troubled(): (string | undefined)[] {
    const regressed = withVerdict(findings, 'regressed');
    const worst =
      highest(regressed, severity) ??
      withVerdict(findings, 'missing')[0] ??
      highest(withVerdict(findings, 'inconclusive'), severity);
    if (!worst) {
      // One that vanished says more than one that is new.
      const blocked = benchmarks.find((one) => one.verdict !== 'pass' && !one.notCompared) ?? benchmarks[0];
      return [
        blocked ? where(blocked) + quote(blocked.warnings[0] ?? '') : 'There is no benchmark to compare.',
      ];
    }
    const causes = causesOf(worst.benchmark, worst.metric);
    return [
      told(worst),
      causes[0] && describeCause(causes[0], quote),
      describeExplained(worst.metric, causes),
      regressed.length > 1 ? `${counted(regressed.length - 1, 'more metric')} regressed.` : undefined,
    ];
  }
  return (verdict === 'pass' ? passed() : troubled()).filter(Boolean).join(' ');
}
