import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Skipped } from '../schemas/generated/builds.js';
import type { BenchmarkVerdict, GateRule } from '../schemas/generated/gates.js';
import {
  checkRules,
  gateJunit,
  gateMarkdown,
  gatePage,
  gateWording as words,
  runGate,
  startAnalysis,
  type GateResult,
} from '../services/analysis/index.js';
import { loadConfig, type Config } from '../services/platform/config.js';
import { CodedError } from '../services/platform/errors.js';
import { localBuilds } from './local-build.js';
import { saveIfAsked } from './output.js';
import { remoteGate } from './remote-gate.js';
import { formatTable, plain, styled } from './terminal.js';

const EXIT_CODES = { pass: 0, fail: 1, inconclusive: 2 };
const COLOURS = { pass: 'green', fail: 'red', inconclusive: 'yellow' } as const;
const MAX_CAUSES = 4;

export interface GateOptions {
  benchmark?: string;
  baselineBenchmark?: string;
  candidateBenchmark?: string;
  package?: string;
  paired?: boolean;
  rule?: GateRule[];
  json?: boolean;
  html?: string;
  markdown?: string;
  junit?: string;
  server?: string;
  workspace?: string;
  commit?: string;
  branch?: string;
  label?: string;
}

export interface Decided {
  gate: Omit<GateResult, 'profiles'>;
  skipped: Skipped[];
  page(): string | Promise<string>;
}

export async function localGate(
  baselinePath: string,
  candidatePath: string,
  options: GateOptions,
  config: Config,
): Promise<Decided> {
  if (options.commit ?? options.branch ?? options.workspace ?? options.label) {
    throw new CodedError('invalid_request', '--commit, --branch, --label and --workspace go with --server.');
  }
  const analysis = await startAnalysis(config.engine);
  const scratch = await mkdtemp(join(tmpdir(), 'tracehound-'));
  try {
    const builds = localBuilds(analysis, scratch, config.maxUploadBytes);
    const reads = [builds.read(baselinePath), builds.read(candidatePath)] as const;
    const [baseline, candidate] = await Promise.all(reads);
    const { profiles, ...gate } = await runGate(
      { ...options, baseline: [[baseline]], candidate },
      { package: options.package, paired: options.paired, rules: options.rule },
      builds.analyser,
    );
    return {
      gate,
      skipped: [...baseline.skipped, ...candidate.skipped],
      page: () => gatePage({ ...gate, profiles }, `${candidatePath} against ${baselinePath}`),
    };
  } finally {
    await analysis.engine.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

function formatBenchmark(benchmark: BenchmarkVerdict): string {
  const gated = words.gatedMetrics(benchmark);
  const explained = gated.flatMap((metric) => {
    const causes = words.causesOf(benchmark, metric).slice(0, MAX_CAUSES);
    if (causes.length === 0 && !metric.reason) return [];
    return [
      `  ${plain(words.describeVerdict(metric))}`,
      ...causes.map((cause) => `    - ${plain(words.describeCause(cause))}`),
    ];
  });
  return [
    `${styled(COLOURS[benchmark.verdict], benchmark.verdict)} ${styled('bold', plain(benchmark.name))}${benchmark.baselineName ? ` against ${plain(benchmark.baselineName)}` : ''}`,
    ...(gated.length > 0 ? [formatTable(words.METRIC_HEADINGS, gated.map(words.metricCells))] : []),
    ...explained,
    ...benchmark.warnings.map((warning) => `  ${styled('yellow', '!')} ${plain(warning)}`),
  ].join('\n');
}

export async function gate(baseline: string, candidate: string, given: GateOptions): Promise<void> {
  const config = loadConfig();
  checkRules(given.rule);
  const options = { baselineBenchmark: given.benchmark, candidateBenchmark: given.benchmark, ...given };
  const decided = await (options.server
    ? remoteGate(baseline, candidate, { ...options, rules: options.rule }, config.access.operatorKey)
    : localGate(baseline, candidate, options, config));
  const { verdict, summary, benchmarks } = decided.gate;

  for (const { filename, reason } of decided.skipped)
    console.error(`Skipped ${plain(filename)}: ${plain(reason)}`);
  const answer = `${styled(['bold', COLOURS[verdict]], `${words.VERDICT_WORDS[verdict]}:`)} ${plain(summary)}`;
  console.log(
    options.json
      ? JSON.stringify({ success: true, gate: decided.gate, skipped: decided.skipped }, null, 2)
      : [answer, ...benchmarks.map(formatBenchmark)].join('\n\n'),
  );
  await saveIfAsked(options.html, () => decided.page());
  await saveIfAsked(options.markdown, () => gateMarkdown(decided.gate));
  await saveIfAsked(options.junit, () => gateJunit(decided.gate));
  process.exitCode = EXIT_CODES[verdict];
}
