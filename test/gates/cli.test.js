import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startGitHub, TOKENS } from '../support/code-hosts.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { benchmarkData, BUILDS, uploadBuild, zipOf } from '../support/gates.js';
import { ALERTS } from '../support/history.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { GIT_ENV, newRepository, scratchFolder, writeFiles } from '../support/repositories.js';
import { startServer } from '../support/server.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually } from '../support/teams.js';

const cwd = scratchFolder(t);
writeFiles(join(cwd, 'single'), benchmarkData({ timeToInitialDisplayMs: [140] }));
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
    'single single --config nowhere.yaml',
    'main single --keep single/kept --commit a --branch main',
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

/** An app of 20 commits after its first. The twelfth adds the section that `after` spends longer in. */
const app = newRepository(t);
const SETTINGS = 'app/src/main/java/com/example/shop/Settings.kt';
const settings = (...lines) =>
  ['package com.example.shop', '', 'object Settings {', ...lines, '}', ''].join('\n');
const LOAD = ['  fun load() = trace("Settings.load") { File("settings.json").readText() }'];
const commits = [app.commit({ [SETTINGS]: settings() })];
for (let number = 1; number <= 20; number++) {
  const field = `  val field${number} = ${number}`;
  const decoys = [
    { [SETTINGS]: settings(field, ...(number > 12 ? LOAD : [])) },
    { 'docs/startup.md': `Settings.load is step ${number}.\n` },
    { 'app/src/test/java/SettingsTest.kt': `fun test() = trace("Settings.load") {\n${field}\n}\n` },
    { [`app/src/main/java/Feed${number}.kt`]: `fun load() = trace("Feed.load") {\n${field}\n}\n` },
  ];
  commits.push(
    number === 12
      ? app.commit(
          { [SETTINGS]: settings('  val field8 = 8', ...LOAD) },
          'Read the settings at start',
          'Author Two',
        )
      : app.commit(decoys[number % 4]),
  );
}
const PLANTED = {
  commit: commits[12],
  file: SETTINGS,
  line: 5,
  author: 'Author Two',
  subject: 'Read the settings at start',
};
const LEAD = new RegExp(
  `A lead: .?${SETTINGS}:5.?, changed in .?${commits[12].slice(0, 12)}.? by .?Author Two`,
);

const inCheckout = ({ folder }, args, env) => runCommand(args, { cwd: folder, env: { ...GIT_ENV, ...env } });
const launches = [0, 60].map((io) => folderOf(3, (index) => noisyLaunch(io + index + 1, { io })));
const [before, after] = launches.map((files) => {
  const folder = scratchFolder(t);
  writeFiles(folder, files);
  return folder;
});
const suspectsIn = ({ stdout }) => JSON.parse(stdout).gate.benchmarks[0].causes[0].suspects;

t.test('in a checkout, it names the commit, the file and the line', async (t) => {
  const local = (...args) => inCheckout(app, ['gate', before, after, ...args]);
  t.hasStrict(suspectsIn(await local('--base', commits[0], '--json'))[0], PLANTED);
  t.match(await local('--base', 'HEAD~1'), { status: 1, stdout: /Nothing that changed .* matches/ });
  t.match(await local(), { status: 1, stderr: /To name the code, .* --base/ });

  const edited = app.cloned();
  edited.write({ [SETTINGS]: settings('  val field20 = 20', LOAD[0].replace('readText', 'readBytes')) });
  t.match(suspectsIn(await inCheckout(edited, ['gate', before, after, '--json'])), [
    { commit: /-dirty-/, file: SETTINGS, line: 5, subject: 'Uncommitted changes' },
  ]);
});

t.test("with the repository's rules and budgets", async (t) => {
  const clone = app.cloned();
  const single = join(cwd, 'single');
  const inModule = (...args) => inCheckout({ folder: join(clone.folder, 'app') }, args);
  clone.write({ 'tracehound.yaml': 'budgets:\n  - metric: timeToInitialDisplayMs\n    max: 100\n' });
  t.match(await inModule('gate', single, single), {
    status: 1,
    stdout: /140 ms, which is over its budget of 100 ms/,
    stderr: /Using \.\.\/tracehound.yaml/,
  });
  t.match(await inModule('gate', single, single, '--no-config'), { status: 2 });
  const phone = `"${process.execPath}" "${join(import.meta.dirname, '../support/stand-in-benchmark.js')}" 400`;
  t.match(await inModule('ab', phone, phone, '--rounds', '2'), { status: 1, stdout: /over its budget/ });
  clone.write({ 'tracehound.yaml': 'rules:\n  - metric: a\n    tolerence: 5%\n' });
  t.match(await inModule('gate', single, single), {
    status: 3,
    stderr: /tracehound.yaml: line 3: .* nearest is "tolerance"/,
  });
});

t.test('from a pull request to an accepted alert, with no flag but the server', async (t) => {
  const [server, host] = [await localServer(), await startGitHub(t)];
  const { url } = server;
  const clone = app.cloned();
  const job = (commit, ref, build, variables) => {
    clone.git('checkout', '-q', commit);
    const github = {
      GITHUB_ACTIONS: 'true',
      GITHUB_SERVER_URL: 'https://github.example',
      GITHUB_SHA: commit,
      GITHUB_REF: ref,
    };
    return inCheckout(clone, ['gate', 'main', build, '--server', url, '--comment'], {
      ...github,
      ...host.variables,
      ...variables,
    });
  };
  await uploadBuild(server, launches[0], { commit: 'older', branch: 'main' });
  await job(commits[0], 'refs/heads/main', before);
  clone.git('checkout', '-q', commits[1]);
  const trial = clone.merge(commits[20]);

  const forked = await job(trial, 'refs/pull/7/merge', after, { GITHUB_TOKEN: TOKENS.readOnly });
  t.match(forked, { status: 1, stdout: LEAD, stderr: /Could not comment.* 403: .* from a fork/ });
  t.match(forked.stdout, `Compared with main at ${commits[0].slice(0, 12)}`);
  host.head = commits[20];
  t.match(await job(trial, 'refs/pull/7/merge', after), { status: 1, stderr: /The comment is up to date/ });
  t.equal(host.comments.length, 1);
  for (const part of [
    /gate: fail/,
    /nearest before it/,
    /`Settings.load` waits for disk IO/,
    LEAD,
    `[Report](${url}/w/default-workspace/gates/gate-`,
    `/blob/${trial}/${SETTINGS}#L5)`,
  ])
    t.match(host.comments[0].body, part);
  t.notMatch(host.comments[0].body, 'earlier commit');

  // Merged, it goes on failing, and the range is where the loss began.
  await job(commits[13], 'refs/heads/main', after);
  t.match(await job(commits[20], 'refs/heads/main', after), {
    status: 1,
    stdout: LEAD,
    stderr: /no pull request/,
  });
  const { builds } = (await server.get(`${BUILDS}?commit=${commits[13]}`)).body;
  t.hasStrict((await server.get(`${BUILDS}/${builds[0].id}`)).body.build, {
    branch: 'main',
    ancestors: commits.slice(0, 13).reverse(),
    author: 'Author One',
    committedAt: 1000 * clone.git('log', '-1', '--format=%ct', commits[13]),
    url: `https://github.example/shop/app/commit/${commits[13]}`,
  });

  await eventually(async () => (await server.get(ALERTS)).body.alerts[0]?.causes.length > 0);
  const alerts = (...args) => inCheckout(clone, ['alerts', ...args, '--server', url]);
  const [alert, another] = JSON.parse((await alerts('list', '--state', 'open', '--json')).stdout).alerts;
  t.hasStrict([alert, another], [{ lastGoodCommit: commits[0], firstBadCommit: commits[13] }, undefined]);
  t.match(await alerts('list'), { status: 0, stdout: new RegExp(`${alert.id} +open +main`) });
  t.match(await alerts('show', alert.id), { status: 0, stdout: LEAD });
  t.hasStrict(
    JSON.parse((await alerts('show', alert.id, '--json')).stdout).alert.causes[0].suspects[0],
    PLANTED,
  );
  t.match(await spawnCommand(['alerts', 'show', alert.id, '--server', url], { cwd }), {
    status: 0,
    stderr: /in the app's checkout/,
  });
  t.match(await alerts('accept', alert.id, '--reason', 'Worth it'), {
    status: 0,
    stdout: /is accepted.*: Worth it/,
  });
  t.match(await alerts('list', '--state', 'open'), { stdout: /no such alerts/ });
  t.match(await alerts('reopen', alert.id), { status: 0, stdout: /is open/ });
  t.match(await alerts('show', 'nothing'), { status: 1, stderr: /alert_not_found/ });
});
