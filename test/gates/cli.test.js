import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { CLI, runCommand, spawnCommand } from '../support/command.js';
import { benchmarkData, zipOf } from '../support/gates.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { startServer } from '../support/server.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const cwd = t.testdir({ single: benchmarkData({ timeToInitialDisplayMs: [140] }) });
execFileSync(process.execPath, [join(import.meta.dirname, '../../scripts/make-sample-builds.js'), cwd], {
  env: {},
});
const gate = (args, env, run = runCommand) => run(['gate', ...args.split(' ')], { cwd, env });
const written = (name) => readFileSync(join(cwd, name), 'utf8');

t.test('on folders and ZIPs, with an exit code for each outcome', async (t) => {
  t.match(await gate('before after --html r.html --markdown r.md --junit r.xml', {}, spawnCommand), {
    status: 1,
    stdout:
      /^Fail: Time to initial display is 2\d\.\d ms slower .* Settings\.load waits for disk IO 2\d\.\d ms longer on the main thread\./,
  });
  t.match(
    [written('r.html'), written('r.md'), written('r.xml')],
    [/flame graph/, /Performance gate: fail/, /<failure/],
  );
  writeFileSync(
    join(cwd, 'same.zip'),
    await zipOf({ ...folderOf(10, (index) => noisyLaunch(50 + index)), 'log.md': '', 'a.png': '' }),
  );
  t.match(await gate('before same.zip'), { status: 0, stdout: /^Pass/, stderr: /Skipped same\.zip\/a\.png/ });
  t.match(await gate('before single'), { status: 2, stdout: /fewer than 3 iterations/ });

  const ruled = await gate(
    'before after --json --section Settings.load,min-effect=500%,tolerance=40 --metric timeToInitialDisplayMs,min-effect=50,better=lower',
  );
  t.strictSame(
    JSON.parse(ruled.stdout)
      .gate.benchmarks[0].metrics.filter(({ gated }) => gated)
      .map(({ key, verdict }) => [key, verdict]),
    [
      ['section.Settings.load.sum_ms', 'unchanged'],
      ['section.Settings.load.count', 'unchanged'],
      ['startup.first_frame_ms', 'unchanged'],
    ],
  );
  for (const args of [
    'before',
    'before nowhere',
    'before after --nope',
    'single single -b warm',
    'single single --metric x,tolerance=lots',
    'single single --commit abc',
  ]) {
    t.match(await gate(args), { status: 3, stdout: /^$/, stderr: /\w/ }, args);
  }
});

t.test("on a pack's metric, with its inputs", async (t) => {
  const pack = join(import.meta.dirname, '../../examples/skill-pack');
  const { status, stdout } = await gate(
    `before after --pack ${pack} --metric budget.longest_ms,param.section=Settings.load`,
  );
  t.equal(status, 1);
  t.match(stdout, /^Fail: Longest is 2\d\.\d ms slower/);
});

t.test('against a branch on a server', async (t) => {
  const { url } = await startServer(t, { SMARTPERFETTO_API_KEY: 'secret' });
  const remote = (args, key = 'secret') =>
    gate(`main ${args} --server ${url}/ --workspace shop`, { SMARTPERFETTO_API_KEY: key });
  t.match(await remote('before --commit a --branch main'), { status: 2, stdout: /nothing to compare/ });
  t.match(await remote('after --commit b --branch faster-settings --html remote.html'), {
    status: 1,
    stdout: /Settings\.load/,
  });
  t.match(written('remote.html'), 'b on faster-settings against the branch main');
  t.match(await remote('single --commit c --branch main', 'wrong'), {
    status: 3,
    stderr: /401.*SMARTPERFETTO_API_KEY.*\(unauthorized\)/,
  });
  t.match(await remote('single'), { status: 3, stderr: /--commit and --branch/ });
});

t.test("the docs' CI steps", async (t) => {
  const page = readFileSync(join(import.meta.dirname, '../../docs/guides/ci.md'), 'utf8');
  const [github, gitlab] = [...page.matchAll(/```yaml\n([^]*?)```/g)].map(([, source]) => parse(source));
  const { url } = await localServer();
  async function step(script, build, variables) {
    const output = 'benchmark/build/outputs/connected_android_test_additional_output';
    const prelude = `tracehound() { "$NODE" "$CLI" "$@"; }; rm -rf benchmark; mkdir -p ${output}; cp -r ${build} '${output}/Pixel 6'`;
    const env = {
      PATH: process.env.PATH,
      NODE: process.execPath,
      CLI,
      TRACEHOUND_URL: url,
      GITHUB_STEP_SUMMARY: 'summary.md',
      ...variables,
    };
    return new Promise((resolve) =>
      execFile('bash', ['-ec', `${prelude}\n${script}`], { cwd, env }, (error) => resolve(error?.code ?? 0)),
    );
  }
  const { run } = github.jobs.benchmark.steps.find(({ name }) => name === 'Gate');
  t.equal(
    await step(run, 'before', { GITHUB_SHA: 'a', GITHUB_REF_NAME: 'main' }),
    0,
    'the first build is let through',
  );
  t.equal(await step(run, 'after', { GITHUB_SHA: 'b', GITHUB_REF_NAME: '7/merge' }), 1);
  t.match(written('summary.md'), /gate: inconclusive[^]*gate: fail/);
  t.equal(
    await step(gitlab.performance.script[1], 'after', { CI_COMMIT_SHA: 'c', CI_COMMIT_REF_NAME: 'topic' }),
    1,
  );
  t.match(written(gitlab.performance.artifacts.reports.junit), '<failure');
});
