// Checks a gate's conclusion against its verdicts. Whatever its wording, each figure must be part of a true statement.
import type { BenchmarkVerdict, GateBase, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { numbersIn } from '../../../analysis/evidence/numbers.js';
import { counted } from '../../../analysis/format.js';
import {
  describeBranchLoss,
  describeBudgets,
  describeResolution,
  describeSlowIterations,
  describeVerdict,
  gatedMetrics,
  overallVerdict,
  titleOf,
  VERDICT_WORDS,
} from '../../../gates/core/index.js';
import type { KeptRecord } from '../format.js';
import { confirmed, ofKind, quoted, refuted, unchecked, type Check, type Contents } from './contents.js';

export type Verdict = Omit<BenchmarkVerdict, 'causes'>;

function statementsOn(metric: GateMetric, where: string): string[] {
  const { label, explainedPct, slowerAlike, slowIterations } = metric;
  const [app, system] = [slowerAlike?.appPct ?? NaN, slowerAlike?.systemPct ?? NaN].map(Math.round);
  return [
    where + describeVerdict(metric),
    `${describeResolution(metric)} in ${label.replace(/^Time /, 'time ')}`,
    ...(metric.branchLoss ? [`${where}${label}: ${describeBranchLoss(metric)}`] : []),
    ...(slowIterations ? [`${where}${label} is ${describeSlowIterations(metric)}`] : []),
    ...(slowerAlike ? [`by ${app}%, and the system's by ${system}%`] : []),
    ...(explainedPct === undefined ? [] : [` ${Math.round(explainedPct)}% of the change`, 'No one slice']),
  ];
}

function trueStatements(verdicts: Verdict[], findings: KeptRecord[], isSeveral: boolean): string[] {
  const benchmarks = verdicts.map((verdict) => ({ ...verdict, causes: [] }));
  const gated = benchmarks.flatMap(gatedMetrics);
  return [
    ...benchmarks.flatMap((benchmark) => {
      const where = isSeveral ? `In ${titleOf(benchmark)}: ` : '';
      return [
        ...gatedMetrics(benchmark).flatMap((metric) => statementsOn(metric, where)),
        ...[...benchmark.warnings, ...describeBudgets(benchmark)].map((sentence) => where + sentence),
      ];
    }),
    ...findings.map(({ body }) => body),
    // A finding does not say which metric it is a cause of.
    ...findings.map((_finding, index) => `The ${index + 1} causes explain`),
    ` in ${counted(gated.length, 'gated metric')}`,
    ` ${counted(gated.filter(({ verdict }) => verdict === 'regressed').length - 1, 'more metric')} regressed`,
    ` ${counted(benchmarks.filter(({ notCompared, notRun }) => notCompared && !notRun).length, 'benchmark')} could not be compared`,
    ` did not run ${counted(benchmarks.filter(({ notRun }) => notRun).length, 'other benchmark')}`,
  ];
}

export function checkSummary({ body, status }: KeptRecord, verdicts: Verdict[], contents: Contents): Check {
  const subject = `the conclusion ${quoted(body)}`;
  if (contents.kindsLeftOut.has('verdict'))
    return unchecked(subject, 'verdicts that it sums up were left out');
  const verdict = overallVerdict(verdicts);
  if (status !== verdict || !body.startsWith(`${VERDICT_WORDS[verdict]}: `))
    return refuted(subject, `its benchmarks' verdicts make it ${verdict}`);

  const findings = ofKind(contents, 'finding');
  const notes = ofKind(contents, 'configuration').flatMap((record) =>
    record.label === 'base' ? ((JSON.parse(record.body) as GateBase).note ?? []) : [],
  );
  const rest = [...trueStatements(verdicts, findings, verdicts.length > 1), ...notes]
    .sort((a, b) => b.length - a.length)
    .reduce((text, statement) => text.replace(statement, '\n'), body);
  const unexplained = rest.split('\n').filter((piece) => /\d/.test(piece));
  if (unexplained.length === 0) return confirmed(subject);
  // The summary was worded when the gate was judged, and its causes when it was exported.
  const isInACause = (piece: string): boolean =>
    findings.some((cause) =>
      numbersIn(piece).every(({ text }) => numbersIn(cause.body).some((other) => other.text === text)),
    );
  const isOfACause = (piece: string): boolean =>
    !piece.includes('(interval ') && / ms| causes explain/.test(piece);
  const wrong = unexplained.filter((piece) => !(isOfACause(piece) && isInACause(piece)));
  if (wrong.length === 0) return confirmed(subject);
  return contents.kindsLeftOut.has('finding') && wrong.every(isOfACause)
    ? unchecked(subject, 'the cause that it names was left out')
    : refuted(subject, `its verdicts do not give ${quoted(wrong.join(' ').trim())}`);
}
