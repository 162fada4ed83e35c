import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { metricOf } from '../support/client.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { launchTrace, sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';

const SAMPLE = join(import.meta.dirname, '../../examples/synthetic-shop.pftrace');
const env = { DATABASE_URL: 'postgres://127.0.0.1:1/unused' };
const cli = (...args) => runCommand(args, { env });

t.test('analyze needs no server and no database', async (t) => {
  t.ok(readFileSync(SAMPLE).equals(sampleTrace()), 'the sample is what the builder makes');
  const { status, stdout } = await spawnCommand(['analyze', SAMPLE], { env });
  t.equal(status, 0);
  t.match(stdout, /cold start, 412\.0 ms to initial display[^]*Disk IO: 48\.0 ms[^]*4 of 122 frames janky/);

  const { runs } = JSON.parse(
    (await cli('analyze', SAMPLE, '--json', '--skill', 'trace_section', '--param', 'section=RV %')).stdout,
  );
  t.equal(metricOf(runs[0], 'section.count').value, 3);
});

t.test('analyze explains its refusals, and prints no control sequence from a trace', async (t) => {
  const folder = t.testdir({
    'notes.txt': 'Dear diary',
    '启动.pftrace': launchTrace({}, ({ app }) => app.main.slice('\x1b[2Jcleared', 21, 30)),
  });
  t.match(await cli('analyze', join(folder, 'notes.txt')), {
    status: 1,
    stdout: /^$/,
    stderr: /no trace format.*unreadable_trace/,
  });
  t.match(await cli('analyze', join(folder, 'absent')), { status: 1, stderr: /Cannot read/ });
  t.match(await cli('analyze', SAMPLE, '--skill', 'nope'), {
    status: 1,
    stderr: /There are: .*startup_analysis/,
  });
  const { stdout } = await cli('analyze', join(folder, '启动.pftrace'));
  t.ok(stdout.includes('cleared') && !stdout.includes('\x1b'));
});
