import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { DATA_DIR, macrobenchmarkIterations } from '../test/support/real-data.js';
import { CLI } from '../test/support/server.js';
import { median, report, timed } from './measure.js';

const ROUNDS = 7;

export async function start() {
  console.log(
    `The command line in a new process, against Node doing nothing; the median of ${ROUNDS} rounds`,
  );
  const trace = join(DATA_DIR, 'macrobenchmark', macrobenchmarkIterations()[0].filename);
  const commands = { node: ['-e', ''], '--help': [CLI, '--help'], analyze: [CLI, 'analyze', trace] };
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, args] of Object.entries(commands))
      times[name].push(await timed(() => execFileSync(process.execPath, args)));
  for (const name of ['--help', 'analyze']) {
    report(name, median(times[name]), 'ms');
    report(`${name} against Node`, median(times[name]) / median(times.node), 'times');
  }
}
