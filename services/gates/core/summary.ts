// A gate's answer in a few sentences.
import type {
  BenchmarkVerdict,
  GateBase,
  GateMetric,
  GateVerdict,
} from '../../../schemas/generated/gates/gates.js';
import { counted } from '../../analysis/format.js';
import { describeCause, describeExplained, unquoted, type Quote } from './causes/wording.js';
import { describeMetric } from './metrics/table.js';
import { worsening } from './verdict/samples.js';
import {
  causesOf,
  describeBranchLoss,
  describeBudget,
  describeResolution,
  describeSlowIterations,
  describeVerdict,
  gatedMetrics,
  noteOnBase,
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
  base?: GateBase,
  quote: Quote = unquoted,
): string {
  const findings = benchmarks.flatMap((benchmark) =>
    gatedMetrics(benchmark).map((metric) => ({ benchmark, metric })),
  );
  const notRun = benchmarks.filter((benchmark) => benchmark.notRun).length;
  const where = (benchmark: BenchmarkVerdict): string =>
    benchmarks.length > 1 ? `In ${quote(titleOf(benchmark))}: ` : '';
  const labelOf = ({ key, label }: GateMetric): string =>
    /^startup\.\w+$/.test(key) && label !== key ? label : quote(label);
  const told = ({ benchmark, metric }: Finding): string =>
    where(benchmark) + describeVerdict(metric, labelOf(metric), quote);
  const [overBudget] = benchmarks.flatMap((benchmark) =>
    (benchmark.budgets ?? []).flatMap((check) =>
      check.isMet ? [] : where(benchmark) + describeBudget(check, quote),
    ),
  );

  /** The worst that the branch had lost already, unless one of the findings that are told says so. */
  function inherited(...said: (Finding | undefined)[]): string | undefined {
    const losses = findings.filter(({ metric }) => describeBranchLoss(metric) !== undefined);
    const worst = highest(losses, (metric) => relative(Math.abs(metric.branchLoss?.delta ?? 0), metric));
    if (!worst || said.some((finding) => finding && losses.includes(finding))) return undefined;
    return `${where(worst.benchmark)}${labelOf(worst.metric)}: ${describeBranchLoss(worst.metric, quote)}`;
  }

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
    const unseen = benchmarks.filter(({ notCompared }) => notCompared).length - notRun;
    return [
      `No regression shows in ${counted(findings.length, 'gated metric')}.`,
      missed.length > 0
        ? `This run could have missed a worsening of up to ${missed.join(', or ')}.`
        : undefined,
      best && told(best),
      inherited(best),
      slow &&
        `${where(slow.benchmark)}${labelOf(slow.metric)} is ${describeSlowIterations(slow.metric)}, which may be chance.`,
      unseen > 0 ? `${counted(unseen, 'benchmark')} could not be compared.` : undefined,
      notRun > 0 ? `This job did not run ${counted(notRun, 'other benchmark')}.` : undefined,
    ];
  }

  function troubled(): (string | undefined)[] {
    const regressed = withVerdict(findings, 'regressed');
    if (overBudget && regressed.length === 0) return [overBudget, inherited()];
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
      overBudget,
      inherited(worst),
    ];
  }
  return [...(verdict === 'pass' ? passed() : troubled()), base && noteOnBase(base, quote)]
    .filter(Boolean)
    .join(' ');
}
