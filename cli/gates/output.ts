import type { Build, Skipped } from '../../schemas/generated/gates/builds.js';
import type { BenchmarkVerdict } from '../../schemas/generated/gates/gates.js';
import {
  gateJunit,
  gateMarkdown,
  gateWording as words,
  type GateResult,
} from '../../services/gates/core/index.js';
import { saveIfAsked } from '../output.js';
import { formatTable, plain, styled } from '../terminal.js';
import type { JudgingOptions } from './options.js';

const EXIT_CODES = { pass: 0, fail: 1, inconclusive: 2 };
const COLOURS = { pass: 'green', fail: 'red', inconclusive: 'yellow' } as const;
const MAX_CAUSES = 4;

export interface Decided {
  gate: Omit<GateResult, 'profiles'>;
  skipped: Skipped[];
  /** A name for each benchmark on each device that was judged. */
  measured: string[];
  reportUrl?: string;
  page(): string | Promise<string>;
}

export const measuredIn = (
  { benchmarks, device }: Pick<Build, 'benchmarks' | 'device'>,
  { candidateBenchmark }: JudgingOptions,
): string[] =>
  benchmarks.map((one) =>
    JSON.stringify([one.fullName ?? one.name, one.origin, (one.device ?? device)?.name, candidateBenchmark]),
  );

function formatBenchmark(benchmark: BenchmarkVerdict): string {
  const { verdict, notCompared, baselineName, warnings } = benchmark;
  const gated = words.gatedMetrics(benchmark);
  const explained = gated
    .filter(words.isRemarkable)
    .flatMap((metric) => [
      `  ${plain(words.describeVerdict(metric))}`,
      ...words.describeCauses(benchmark, metric, MAX_CAUSES).map((sentence) => `    - ${plain(sentence)}`),
    ]);
  const outcome = notCompared ? styled('dim', 'not compared') : styled(COLOURS[verdict], verdict);
  const rows = gated.map((metric) =>
    words.metricCells(metric).map((cell) => (cell === '–' ? undefined : cell)),
  );
  return [
    `${outcome} ${styled('bold', plain(words.titleOf(benchmark)))}${baselineName ? ` against ${plain(baselineName)}` : ''}`,
    ...(rows.length > 0 ? [formatTable(words.METRIC_HEADINGS, rows)] : []),
    ...explained,
    ...words.describeBudgets(benchmark).map((sentence) => `  ${plain(sentence)}`),
    ...warnings.map((warning) => `  ${styled('yellow', '!')} ${plain(warning)}`),
  ].join('\n');
}

/** Prints a gate, writes the reports that were asked for, and sets the exit code. `more` is added to its JSON. */
export async function present(decided: Decided, options: JudgingOptions, more: object = {}): Promise<void> {
  const { gate, skipped } = decided;
  for (const { filename, reason } of skipped) console.error(`Skipped ${plain(filename)}: ${plain(reason)}`);
  const answer = `${styled(['bold', COLOURS[gate.verdict]], `${words.VERDICT_WORDS[gate.verdict]}:`)} ${plain(gate.summary)}`;
  const notRun = gate.benchmarks.filter((benchmark) => benchmark.notRun).map(words.titleOf);
  const parts = [
    answer + (gate.base?.commit === undefined ? '' : `\n${plain(words.describeBase(gate.base))}`),
    ...gate.benchmarks.filter((benchmark) => !benchmark.notRun).map(formatBenchmark),
    ...(notRun.length > 0 ? [`${styled('dim', 'not run by this job')} ${plain(notRun.join(', '))}`] : []),
  ];
  console.log(
    options.json ? JSON.stringify({ success: true, gate, skipped, ...more }, null, 2) : parts.join('\n\n'),
  );
  await saveIfAsked(options.html, () => decided.page());
  await saveIfAsked(options.markdown, () => gateMarkdown(gate));
  await saveIfAsked(options.junit, () => gateJunit(gate));
  process.exitCode = EXIT_CODES[gate.verdict];
}
