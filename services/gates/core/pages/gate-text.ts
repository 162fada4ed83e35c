import type { BenchmarkVerdict, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { counted } from '../../../analysis/format.js';
import { html, type Html } from '../../../analysis/html/html.js';
import type { GateResult } from '../gate.js';
import { summarise } from '../summary.js';
import {
  describeBase,
  describeBudget,
  describeBudgets,
  describeCauses,
  describeVerdict,
  gatedMetrics,
  isRemarkable,
  METRIC_HEADINGS,
  metricCells,
  titleOf,
  VERDICT_WORDS,
} from '../wording.js';

const MAX_BENCHMARKS = 10;
const MAX_CAUSES = 3;
const ICONS = { pass: '✅', fail: '❌', inconclusive: '⚠️' };

type Verdicts = Pick<GateResult, 'verdict' | 'benchmarks' | 'base'>;

const printable = (text: string): string =>
  text.replaceAll(/[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu, ' ');

/** In a code span nothing is markup, a link or a mention. A bar would still end a table cell. */
const code = (text: string): string => `\`${printable(text).replaceAll('`', "'").replaceAll('|', '¦')}\``;

function benchmarkMarkdown(benchmark: BenchmarkVerdict): string {
  const gated = gatedMetrics(benchmark);
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const rows = gated.map((metric) => row([code(metric.label), ...metricCells(metric).slice(1)]));
  const explained = gated
    .filter(isRemarkable)
    .flatMap((metric) => [
      `- ${describeVerdict(metric, code(metric.label), code)}`,
      ...describeCauses(benchmark, metric, MAX_CAUSES, code).map((sentence) => `  - ${sentence}`),
    ]);
  return [
    `${ICONS[benchmark.verdict]} ${code(titleOf(benchmark))}`,
    rows.length > 0 &&
      [
        row(METRIC_HEADINGS),
        row(METRIC_HEADINGS.map((_heading, index) => (index < 2 ? '---' : '--:'))),
        ...rows,
      ].join('\n'),
    [
      ...explained,
      ...describeBudgets(benchmark, code).map((sentence) => `- ${sentence}`),
      ...benchmark.warnings.map((warning) => `- Warning: ${code(warning)}`),
    ].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Short enough for a pull request: benchmarks that pass are only counted, unless all do and they are few. */
export function gateMarkdown({ verdict, benchmarks: all, base }: Verdicts): string {
  const benchmarks = all.filter(({ notCompared }) => !notCompared);
  const troubled = benchmarks
    .filter((benchmark) => benchmark.verdict !== 'pass')
    .sort((a, b) => a.verdict.localeCompare(b.verdict));
  const shown = (troubled.length > 0 || benchmarks.length > 3 ? troubled : benchmarks).slice(
    0,
    MAX_BENCHMARKS,
  );
  const passed = benchmarks.filter(
    (benchmark) => benchmark.verdict === 'pass' && !shown.includes(benchmark),
  ).length;
  const notRun = all.filter((benchmark) => benchmark.notRun).map((benchmark) => code(titleOf(benchmark)));
  const uncompared = all.length - benchmarks.length - notRun.length;
  const unlisted = benchmarks.length - shown.length - passed;
  return (
    [
      `### ${ICONS[verdict]} Performance gate: ${VERDICT_WORDS[verdict].toLowerCase()}`,
      summarise(verdict, all, base, code),
      base?.commit !== undefined && describeBase(base, code),
      ...shown.map(benchmarkMarkdown),
      unlisted > 0 && `${counted(unlisted, 'more benchmark')} did not pass.`,
      passed > 0 && `${counted(passed, 'benchmark')} passed.`,
      verdict !== 'pass' && uncompared > 0 && `${counted(uncompared, 'benchmark')} could not be compared.`,
      notRun.length > 0 &&
        `Not run by this job: ${notRun.slice(0, MAX_BENCHMARKS).join(', ')}${notRun.length > MAX_BENCHMARKS ? ' and more' : ''}.`,
    ]
      .filter(Boolean)
      .join('\n\n') + '\n'
  );
}

const OUTCOMES = new Map([
  ['regressed', 'failure'],
  ['over_budget', 'failure'],
  ['missing', 'error'],
  ['inconclusive', 'error'],
  ['not_compared', 'skipped'],
]);

/** A test case for each gated metric. One that is not settled is an error, since it must not read as a pass. */
export function gateJunit({ benchmarks }: Verdicts): string {
  const isAnyCompared = benchmarks.some(({ notCompared }) => !notCompared);
  const casesOf = (benchmark: BenchmarkVerdict) => {
    const toCase = (metric: GateMetric) => ({
      name: metric.key,
      verdict: metric.verdict as string,
      message: describeVerdict(metric),
      details: describeCauses(benchmark, metric),
    });
    const ofBudgets = (benchmark.budgets ?? []).map((check) => ({
      name: `budget of ${check.key}`,
      verdict: check.isMet ? 'unchanged' : 'over_budget',
      message: describeBudget(check),
      details: [],
    }));
    const cases = gatedMetrics(benchmark).map(toCase);
    const verdict = benchmark.notCompared && isAnyCompared ? 'not_compared' : 'inconclusive';
    const unjudged = { name: 'gate', verdict, message: benchmark.warnings[0] ?? '', details: [] };
    return [...(cases.length > 0 ? cases : [unjudged]), ...ofBudgets];
  };
  const casesBy = new Map(benchmarks.map((benchmark) => [benchmark, casesOf(benchmark)]));
  const counts = (cases: { verdict: string }[]): Html => {
    const count = (kind: string): number =>
      cases.filter(({ verdict }) => OUTCOMES.get(verdict) === kind).length;
    return html`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
  };
  const suite = (benchmark: BenchmarkVerdict): Html => {
    const suiteName = printable(titleOf(benchmark));
    const own = casesBy.get(benchmark) ?? [];
    const cases = own.map(({ name, verdict, message, details }) => {
      const [tag, text] = [OUTCOMES.get(verdict), [message, ...details].map(printable).join('\n')];
      const body = tag
        ? html`<${tag} ${tag !== 'skipped' && html`type="${verdict}" `}message="${printable(message)}">${text}</${tag}>`
        : html`<system-out>${text}</system-out>`;
      return html`<testcase classname="${suiteName}" name="${printable(name)}">${body}</testcase>`;
    });
    return html`<testsuite name="${suiteName}" ${counts(own)}>${cases}<system-err>${benchmark.warnings.map(printable).join('\n')}</system-err></testsuite>`;
  };
  // XML escapes text as HTML does.
  return `<?xml version="1.0" encoding="UTF-8"?>\n${html`<testsuites name="Tracehound gate" ${counts([...casesBy.values()].flat())}>${benchmarks.map(suite)}</testsuites>`.markup}\n`;
}
