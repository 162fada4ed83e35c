import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, spawnCommand } from '../support/command.js';
import { fullyDrawnAfter } from '../support/runs.js';
import t from '../support/tap.js';

const SAMPLE = join(import.meta.dirname, '../../examples/synthetic-shop.pftrace');
const env = { DATABASE_URL: 'postgres://127.0.0.1:1/unused' };
const cli = (...args) => runCommand(args, { env });

t.test('batch on local files', async (t) => {
  const times = [200, 204, 208, 212, 400];
  const folder = t.testdir({
    traces: {
      ...Object.fromEntries(times.map((ms) => [`启动${ms}.pftrace`, fullyDrawnAfter(ms)])),
      'app-benchmarkData.json': '{}',
      '.DS_Store': '',
    },
    'notes.txt': 'Dear diary',
  });
  const [traces, html, csv] = ['traces', 'out.html', 'out.csv'].map((name) => join(folder, name));
  const { status, stdout, stderr } = await spawnCommand(['batch', traces, '--html', html, '--csv', csv], {
    env,
  });
  t.equal(status, 0);
  t.match(stdout, /Time to full display +ms +5 +200 +208 .* #4[^]*#4 启动400/);
  t.match(stderr, '[5/5]');
  t.match(readFileSync(html, 'utf8'), /median 130 ms over 5 traces[^]*启动400\.pftrace[^]*The typical trace/);
  t.match(readFileSync(csv, 'utf8'), /启动204\.pftrace,completed,com\.example\.shop,cold,130,204,/);

  const partial = await cli(
    'batch',
    SAMPLE,
    join(folder, 'notes.txt'),
    '--json',
    '--skill',
    'scrolling_analysis',
  );
  t.equal(partial.status, 1);
  t.hasStrict(JSON.parse(partial.stdout).run, {
    status: 'partial',
    perTrace: [{ status: 'completed' }, { errorCode: 'unreadable_trace' }],
  });
  const limited = await runCommand(['batch', traces], {
    env: { SMARTPERFETTO_BATCH_TRACE_MAX_TRACES: '4' },
  });
  t.match(limited, { status: 1, stderr: /5 traces, and a batch may have 4/ });
});
