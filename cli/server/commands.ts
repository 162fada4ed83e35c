import type { Command } from 'commander';
import type { ServeOptions } from './serve.js';

export function addClusterCommands(program: Command): void {
  program
    .command('worker')
    .description('work on the runs that servers queue in PostgreSQL, and serve no API')
    .option('--port <number>', 'where to answer /health, /ready and /metrics (default: nowhere)')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--data-dir <folder>', "where local files are kept (default: the user's data directory)")
    .action(async (options: ServeOptions) => (await import('./worker.js')).worker(options));

  program
    .command('move-data')
    .description("copy a stopped server's data folder into DATABASE_URL and SMARTPERFETTO_S3_BUCKET")
    .option('--data-dir <folder>', "the folder to copy (default: the user's data directory)")
    .action(async (options: { dataDir?: string }) => (await import('./move-data.js')).move(options));
}
