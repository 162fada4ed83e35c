#!/usr/bin/env node
import { Command } from 'commander';
import { CodedError } from '../services/platform/errors.js';
import { VERSION } from '../services/platform/package-info.js';
import type { AnalyzeOptions } from './analyze.js';
import { skillOptions } from './skill-options.js';
import type { ServeOptions } from './serve.js';
import { plain } from './terminal.js';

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
  .action(async (options: ServeOptions) => (await import('./serve.js')).serve(options));

skillOptions(
  program.command('analyze'),
  'startup_analysis and scrolling_analysis, where the trace has data for them',
)
  .description('analyse a trace file, with no server or database')
  .argument('<trace>', 'the trace file')
  .option('--json', 'print the whole result as JSON')
  .action(async (path: string, options: AnalyzeOptions) =>
    (await import('./analyze.js')).analyze(path, options),
  );

// A reader such as `head` may stop before we do.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof CodedError ? `tracehound: ${plain(error.message)} (${error.code})` : error);
  process.exitCode = 1;
}
