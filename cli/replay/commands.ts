import { InvalidArgumentError, type Command } from 'commander';
import { serverOptions, type ServerOptions } from '../server-options.js';
import type { ExportOptions, SessionOption } from './replay.js';
import type { VerifyOptions } from './verify.js';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function session(text: string): SessionOption {
  const [, harness, id] = /^([^:]+):(.+)$/s.exec(text) ?? [];
  if (harness && id) return { harness, session_id: id };
  throw new InvalidArgumentError('Write it as harness:id, as "replay records" lists it.');
}

function digest(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text.trim())) return text.trim().toLowerCase();
  throw new InvalidArgumentError('It must be 64 hexadecimal digits.');
}

export function addReplayCommands(program: Command): void {
  const replay = program
    .command('replay')
    .description('export a run as a ZIP that reads offline, and verify one');

  serverOptions(replay.command('import'))
    .description('import Claude Code or Codex logs as a run, and print its id')
    .argument('<logs...>', 'log files, or folders with .jsonl, .jsonl.gz or .jsonl.zst files')
    .action(async (paths: string[], options: ServerOptions) =>
      (await import('./replay.js')).importLogs(paths, options),
    );

  serverOptions(replay.command('records'))
    .description("list a run's records, with the ids by which to exclude them")
    .argument('<run>', "the run's id")
    .action(async (run: string, options: ServerOptions) =>
      (await import('./replay.js')).listRecords(run, options),
    );

  serverOptions(replay.command('export'))
    .description('freeze a run as a ZIP, and say what is in it')
    .argument('<run>', 'the id of an analysis, conversation, scene reconstruction, batch, gate or import')
    .option('-o, --output <file>', 'where to write the ZIP', 'replay.zip')
    .option('--session <harness:id>', 'export only this session', session)
    .option('--exclude <record>', 'leave out a record; may be repeated', repeated)
    .option(
      '--exclude-category <name>',
      'leave out messages, tools, configuration, files or runtime; may be repeated',
      repeated,
    )
    .option('--strict', 'write nothing if excluded text would still be in the ZIP')
    .action(async (run: string, options: ExportOptions) =>
      (await import('./replay.js')).exportRun(run, options),
    );

  replay
    .command('verify')
    .description("check a replay's hashes and, given the traces, its evidence")
    .argument('<zip>', 'the replay')
    .argument('[traces...]', 'trace files, or folders of them')
    .option('--sha256 <hex>', "the ZIP's hash, as its sender gave it", digest)
    .option('--partial', 'pass even if some traces were not given, or only its own SQL confirms a table')
    .option('--pack <folder>', 'a Skill pack that the run used; may be repeated', repeated)
    .option('--mapping <file>', 'an R8 mapping.txt that the run used; may be repeated', repeated)
    .action(async (zip: string, traces: string[], options: VerifyOptions) =>
      (await import('./verify.js')).verify(zip, traces, options),
    );
}
