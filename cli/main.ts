#!/usr/bin/env node
import { Command, Option } from 'commander';
import { CodedError } from '../services/platform/errors.js';
import { VERSION } from '../services/platform/package-info.js';
import { addAgentCommands } from './agent/commands.js';
import { addAlertsCommands } from './alerts/commands.js';
import type { AnalyzeOptions } from './analyze.js';
import type { BatchOptions } from './batches/batch.js';
import { addCaptureCommands } from './capture/commands.js';
import {
  abOptions,
  GATE_ERROR_EXIT_CODE,
  gateOptions,
  type AbOptions,
  type GateOptions,
} from './gates/options.js';
import type { OpenOptions } from './open.js';
import { nanoseconds, positiveInteger } from './option-values.js';
import { addReplayCommands } from './replay/commands.js';
import { addClusterCommands } from './server/commands.js';
import { addKeysCommands } from './server/keys-commands.js';
import type { ServeOptions } from './server/serve.js';
import { mappingOption, skillOptions } from './skill-options.js';
import { addSkillsCommands } from './skills/commands.js';
import type { SqlOptions } from './sql.js';
import { plain } from './terminal.js';
import { warmUp } from './warm-up.js';

// Each command is imported when it runs: analysing a file should not wait for the server's libraries.
const program = new Command('tracehound')
  .description('Turns Android Perfetto traces into answers.')
  .version(VERSION)
  .showHelpAfterError('Run with --help for the usage.');

program
  .command('serve')
  .description('start the HTTP server')
  .option('--port <number>', 'the port to listen on (default: 3000)')
  .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
  .option('--data-dir <folder>', "where traces and results are kept (default: the user's data directory)")
  .action(async (options: ServeOptions) => (await import('./server/serve.js')).serve(options));

skillOptions(program.command('analyze'), 'those that the contents of the trace call for')
  .description('analyse a trace file, with no server or database')
  .argument('<trace>', 'the trace file')
  .option('--json', 'print the whole result as JSON')
  .option('--html <file>', 'also write a report')
  .option('--speedscope <file>', 'also write the CPU samples or method calls for speedscope')
  .action(async (path: string, options: AnalyzeOptions) =>
    (await import('./analyze.js')).analyze(path, options),
  );

program
  .command('open')
  .description("show a trace file in Perfetto's UI, at a frame or a time")
  .argument('<trace>', 'the trace file')
  .addOption(
    new Option('--frame <id>', 'select this frame').argParser(positiveInteger).conflicts(['ts', 'dur']),
  )
  .option(
    '--ts <nanoseconds>',
    'select the slice at this timestamp, as the ts of a table gives it',
    nanoseconds,
  )
  .option('--dur <nanoseconds>', 'how much to show from there (default: the slice)', nanoseconds)
  .option('--no-browser', 'only print the address to open')
  .action(async (path: string, options: OpenOptions) => (await import('./open.js')).open(path, options));

skillOptions(program.command('batch'), 'startup_analysis')
  .description('run one Skill over many trace files, and show the spread of its metrics')
  .argument('<traces...>', 'trace files, or folders with traces in or below them')
  .option(
    '--group-by <tags>',
    "folder, device, benchmark or a benchmark's parameter such as compilation; repeat it, or use commas",
    (keys: string, earlier: string[] = []) => [
      ...new Set([...earlier, ...keys.split(',').map((key) => key.trim())]),
    ],
  )
  .option(
    '-j, --concurrency <number>',
    'how many traces to analyse at once (default: the number of cores)',
    positiveInteger,
  )
  .option('--json', 'print the whole result as JSON')
  .option('--html <file>', 'also write a report')
  .option('--csv <file>', "also write each trace's metrics as CSV")
  .action(async (paths: string[], options: BatchOptions) =>
    (await import('./batches/batch.js')).batch(paths, options),
  );

mappingOption(program.command('sql'))
  .description('run SQL over many trace files, with no server or database')
  .argument('<sql>', 'PerfettoSQL for each trace')
  .argument('<traces...>', 'trace files, or folders with traces in or below them')
  .option('--summary <sql>', 'SQL over the table "results", which has the rows of all traces')
  .addOption(
    new Option('--format <format>', 'how to print the rows')
      .choices(['table', 'csv', 'json'])
      .default('table'),
  )
  .option(
    '-j, --concurrency <number>',
    'how many traces to query at once (default: the number of cores)',
    positiveInteger,
  )
  .action(async (text: string, paths: string[], options: SqlOptions) =>
    (await import('./sql.js')).sql(text, paths, options),
  );

gateOptions(program.command('gate'))
  .description('decide whether a candidate build is slower than its baseline, and say why')
  .argument(
    '<baseline>',
    "Macrobenchmark's output folder, a ZIP of it or its JSON; with --server or --keep, a branch",
  )
  .argument('<candidate>', "Macrobenchmark's output folder, a ZIP of it or its JSON")
  .action(async (baseline: string, candidate: string, options: GateOptions) =>
    (await import('./gates/gate.js')).gate(baseline, candidate, options),
  );

abOptions(program.command('ab'))
  .description('run the benchmarks of two builds in turn, until it is settled whether one is slower')
  .argument(
    '<baseline-command>',
    "a shell command that runs the baseline's benchmarks and writes their output to $TRACEHOUND_OUT",
  )
  .argument('<candidate-command>', 'the same for the candidate')
  .action(async (baseline: string, candidate: string, options: AbOptions) =>
    (await import('./gates/ab.js')).ab(baseline, candidate, options),
  );

addAlertsCommands(program);
addReplayCommands(program);
addAgentCommands(program);
addClusterCommands(program);
addKeysCommands(program);
addSkillsCommands(program);
addCaptureCommands(program);

program.hook('preAction', (_program, command) => warmUp(command));

// A reader such as `head` may stop before we do. The exit code must still be ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// SQL that opens with a comment would be taken for an option.
const asArgument = (text: string): string => (/^--(?!summary=)[^\n]*\n/.test(text) ? ` ${text}` : text);

try {
  await program.parseAsync(process.argv[2] === 'sql' ? process.argv.map(asArgument) : process.argv);
} catch (error) {
  console.error(error instanceof CodedError ? `tracehound: ${plain(error.message)} (${error.code})` : error);
  process.exitCode = ['gate', 'ab'].includes(program.args[0] ?? '') ? GATE_ERROR_EXIT_CODE : 1;
}
