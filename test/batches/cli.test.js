import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, spawnCommand } from '../support/command.js';
import { DATA_DIR, listData, readData, realData } from '../support/real-data.js';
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

t.test("Macrobenchmark's real folder", realData, async (t) => {
  const folder = join(DATA_DIR, 'macrobenchmark');
  const { benchmarks } = JSON.parse(readData(`macrobenchmark/${listData('macrobenchmark').at(-1)}`));
  const published = (mode, name) =>
    benchmarks.find(({ params }) => params.compilation === mode).metrics[name].median;
  const medianOf = ({ metrics }, key) => metrics.find((spread) => spread.key === key).p50;
  const MODES = ['BaselineProfile', 'None'];

  const { groups } = JSON.parse((await cli('batch', folder, '--group-by', 'compilation', '--json')).stdout)
    .run.aggregate;
  t.strictSame(
    groups.map(({ tags, ordinals }) => [tags.compilation, ordinals.length]),
    MODES.map((mode) => [mode, 10]),
  );
  for (const group of groups) {
    const mode = group.tags.compilation;
    t.ok(
      Math.abs(medianOf(group, 'startup.first_frame_ms') - published(mode, 'timeToInitialDisplayMs')) < 1e-9,
    );
    t.ok(Math.abs(medianOf(group, 'startup.fully_drawn_ms') - published(mode, 'timeToFullDisplayMs')) < 1e-9);
    t.notOk(
      group.metrics.some(({ clusters }) => clusters),
      'one mode is one cluster',
    );
  }

  const { stdout } = await cli('batch', folder);
  const [fast, slow] = MODES.map((mode) => published(mode, 'timeToFullDisplayMs').toFixed(1));
  t.ok(
    stdout.startsWith(
      `Time to full display falls into 2 clusters, by compilation. Their medians are ${fast} ms in 10 traces (BaselineProfile) and ${slow} ms in 10 traces (None).`,
    ),
    stdout,
  );
  t.match(stdout, /- Compilation changed[^]*tracehound open '.*compilation=None.*' --ts \d+/);
});

t.test('traces in subfolders are tagged by folder, and by the JSON beside them', async (t) => {
  const results = (mode) =>
    JSON.stringify({
      benchmarks: [
        {
          name: 'cold',
          className: 'com.example.Launch',
          params: { mode },
          metrics: { timeToInitialDisplayMs: { runs: [130] } },
        },
      ],
    });
  const run = (mode, ms) => ({
    'results.json': results(mode),
    'Launch_cold_iter000_2026-01-01-10-00-00.perfetto-trace': fullyDrawnAfter(ms),
    'screen.png': 'no trace',
  });
  const folder = t.testdir({
    'v4.10': { nightly: run('full', 300) },
    'v4.9': {
      ...run('none', 200),
      'Launch_cold_iter001_2026-01-01-10-00-05.perfetto-trace': fullyDrawnAfter(210),
      'Launch_cold_iter000_2026-01-01-10-00-09.perfetto-trace': fullyDrawnAfter(900),
    },
    '.git': { HEAD: 'ref' },
  });
  const csv = join(folder, 'out.csv');
  const { status, stdout, stderr } = await cli('batch', folder, '--group-by', 'folder,mode', '--csv', csv);
  t.equal(status, 0);
  t.match(
    stdout,
    'by folder and mode: median 130 ms for v4.9, none (2 traces) and 130 ms for v4.10/nightly, full (1 trace).',
  );
  t.match(stderr, /10-00-09.perfetto-trace, which is a profiling pass/);
  t.match(readFileSync(csv, 'utf8'), /,tag\.folder,tag\.mode\r\n.*,v4\.10\/nightly,full/);
  t.match(await cli('batch', folder, '--group-by', 'foldr'), {
    status: 1,
    stderr: /No trace has the tag "foldr"\. These can be grouped by: benchmark, device, folder, mode\./,
  });
});
