import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { keepBuild, keptBaseline } from '../../dist/cli/gates/kept-builds.js';
import { wordsIn } from '../../dist/cli/pipelines/step.js';
import { ACTION, ROOT, runAction, runScript } from '../support/action-runner.js';
import { startGitHub, startGitLab, startHost, TOKENS } from '../support/code-hosts.js';
import { benchmarkData, BUILDS, zipOf } from '../support/gates.js';
import { newRepository, scratchFolder, writeFiles } from '../support/repositories.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const app = newRepository(t);
const [first, second] = [app.commit(), app.commit()];
app.git('checkout', '-q', '-b', 'topic');
const head = app.commit();
app.git('checkout', '-q', 'main', '--detach');
const trial = app.merge(head);

/** A fresh checkout of one commit, in which the benchmarks have run. */
function measured(commit, ms, path = 'out') {
  const clone = app.fetched(commit, 1);
  writeFiles(
    join(clone.folder, path),
    benchmarkData({ timeToInitialDisplayMs: [-2, -1, 0, 0, 1, 2].map((noise) => ms + noise) }),
  );
  return clone;
}

let runs = 0;
function onGitHub(commit) {
  const path = join(scratchFolder(t), 'event.json');
  const pull = commit === trial ? { number: 7, head: { sha: head }, base: { ref: 'main' } } : undefined;
  writeFileSync(path, JSON.stringify({ repository: { default_branch: 'main' }, pull_request: pull }));
  return {
    GITHUB_ACTIONS: 'true',
    GITHUB_JOB: 'benchmark',
    GITHUB_RUN_ID: String(++runs),
    GITHUB_EVENT_PATH: path,
    GITHUB_EVENT_NAME: pull ? 'pull_request' : 'push',
    GITHUB_REF: pull ? 'refs/pull/7/merge' : 'refs/heads/main',
    GITHUB_SHA: commit,
  };
}

t.test('the guide shows the examples, and no script has an expression in it', async (t) => {
  for (const name of readdirSync(join(ROOT, 'examples/ci')))
    t.ok(read('docs/guides/ci.md').includes(read(`examples/ci/${name}`)), name);
  t.notMatch(ACTION.runs.steps.map(({ run }) => run).join('\n'), /\$\{\{/);
  t.strictSame(wordsIn(` -b "a b"\n--section='$(c) "d",tolerance=1' `), [
    '-b',
    'a b',
    '--section=$(c) "d",tolerance=1',
  ]);
  t.throws(() => wordsIn('-b "a'), /not closed/);
});

t.test('the action, without a server', async (t) => {
  const [host, cache] = [await startGitHub(t), []];
  const path = '-out $(touch owned) `touch owned`';
  const job = async (commit, ms, inputs) => {
    const clone = measured(commit, ms, path);
    const variables = { ...onGitHub(commit), ...host.variables, GITHUB_TOKEN: '' };
    const matrix = { device: 'Pixel 6', api: 34 };
    return {
      clone,
      ...(await runAction(t, {
        workspace: clone.folder,
        inputs: { path, ...inputs },
        variables,
        matrix,
        cache,
        token: TOKENS.job,
      })),
    };
  };
  t.match(await job(first, 200), {
    status: 0,
    log: /::warning /,
    summary: /`main` has no earlier build/,
    outputs: { verdict: 'inconclusive' },
  });

  const pulled = await job(trial, 300);
  t.match(pulled, {
    status: 1,
    log: /::stop-commands::(.+)\n[^]*Fail: [^]*::\1::\n::error /,
    outputs: { verdict: 'fail' },
  });
  t.match(
    pulled.summary,
    `has no build of \`${second.slice(0, 12)}\` with these benchmarks, so the nearest before it was used: \`${first.slice(0, 12)}\``,
  );
  t.strictSame(readdirSync(pulled.outputs.reports).sort(), ['gate.html', 'gate.md', 'gate.xml']);
  t.match(host.comments, [{ body: /Performance gate: fail\n\n`benchmark, Pixel 6, 34`/ }]);
  t.equal(cache.length, 1, "a pull request's build is not kept");
  t.notOk(existsSync(join(pulled.clone.folder, 'owned')));
  t.notMatch(pulled.log, TOKENS.job);

  t.match(await job(second, 300), { status: 1 });
  t.equal(cache.length, 2, 'a loss on main becomes the baseline');
});

t.test('the action, with a server', async (t) => {
  const { url, get } = await localServer();
  const inputs = {
    path: 'out',
    server: url,
    inconclusive: 'fail',
    comment: 'false',
    label: 'nightly',
    args: "--metric 'timeToInitialDisplayMs,tolerance=5%'",
  };
  const job = (more) =>
    runAction(t, {
      workspace: measured(trial, 200).folder,
      inputs: { ...inputs, ...more },
      variables: onGitHub(trial),
    });
  t.match(await job(), { status: 2, log: /::error /, outputs: { verdict: 'inconclusive' } });
  t.hasStrict((await get(BUILDS)).body.builds, [{ commit: trial, branch: 'pull/7', label: 'nightly' }]);
  t.match(await job({ mapping: 'no/mapping.txt' }), { status: 3, log: /Cannot read no\/mapping\.txt/ });
  t.match(await job({ args: '--nope' }), { status: 3, outputs: { verdict: /^$/ } });
});

t.test("GitLab's template", async (t) => {
  const template = parse(read('templates/tracehound.gitlab-ci.yml'));
  const { include, performance } = parse(read('examples/ci/gitlab-ci.yml'));
  const { script, artifacts, allow_failure } = template[performance.extends];
  t.ok(existsSync(join(ROOT, include.file)));

  // The real installer, in a project whose build only links to ours.
  const source = newRepository(t);
  const manifest = (prepare) => JSON.stringify({ name: 'stand-in', scripts: { prepare } });
  source.commit({
    'scripts/install-for-ci.sh': read('scripts/install-for-ci.sh'),
    'package.json': manifest('exit 2'),
    'package-lock.json': JSON.stringify({
      name: 'stand-in',
      lockfileVersion: 3,
      packages: { '': { name: 'stand-in' } },
    }),
  });
  source.git('tag', 'broken');
  source.commit({ 'package.json': manifest(`ln -s '${join(ROOT, 'dist')}' dist`) });

  const host = await startGitLab(t);
  async function job(commit, ms, more) {
    const { folder } = measured(commit, ms, performance.variables.TRACEHOUND_PATH);
    const request = {
      CI_MERGE_REQUEST_IID: '7',
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
      CI_MERGE_REQUEST_DIFF_BASE_SHA: second,
    };
    const env = {
      ...host.variables,
      ...performance.variables,
      ...(commit === head ? request : { CI_COMMIT_BRANCH: 'main' }),
      HOME: scratchFolder(t),
      npm_config_update_notifier: 'false',
      CI_SERVER_URL: 'file://',
      TRACEHOUND_PROJECT: `${source.folder.slice(1)}/`,
      CI_COMMIT_SHA: commit,
      CI_DEFAULT_BRANCH: 'main',
      CI_JOB_NAME: 'performance: [a&b]',
      CI_JOB_TOKEN: TOKENS.job,
      ...more,
    };
    const result = await runScript('sh', script.join('\n'), folder, env);
    const names = artifacts.paths.flatMap((path) =>
      existsSync(join(folder, path))
        ? readdirSync(join(folder, path), { recursive: true }).map((name) => join(path, name))
        : [],
    );
    const files = names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name))]);
    return { ...result, files: Object.fromEntries(files) };
  }

  const onMain = await job(second, 200, { GITLAB_TOKEN: '' });
  t.match(onMain, { status: 0, log: /answered 404[^]*becomes the baseline/ });
  const archive = await zipOf({ ...onMain.files, gradlew: 'not ours' });
  const storage = await startHost(t, () => [200, archive]);
  host.artifacts = ({ url }) =>
    url.searchParams.get('job') === 'performance: [a&b]' && [302, {}, { location: storage.url }];

  const requested = await job(head, 300);
  t.match(requested, { status: 1, log: `Compared with main at ${second.slice(0, 12)}` });
  t.strictSame(Object.keys(requested.files).sort(), ['.tracehound/gate.html', artifacts.reports.junit]);
  t.match(host.comments, [{ body: /Performance gate: fail/ }]);
  t.equal(storage.requests.length, 1);
  t.notMatch(JSON.stringify(storage.requests), /token/i);

  const broken = await job(head, 200, { TRACEHOUND_REF: 'broken' });
  t.strictSame(
    [broken.status, allow_failure.exit_codes],
    [3, [2]],
    'a failure to install is not let through',
  );
});

t.test('kept builds', async (t) => {
  const [root, output] = [scratchFolder(t), scratchFolder(t)];
  writeFiles(root, { 'mine/build.json': '{"commit": "c0", "time": 0}' });
  const build = (number, more) => ({
    commit: `c${number}`,
    branch: 'main',
    ancestors: Array.from({ length: number }, (_, index) => `c${number - 1 - index}`),
    committedAt: `2026-01-0${number}T00:00:00Z`,
    ...more,
  });
  for (const number of [2, 3, 4, 5, 1]) {
    writeFiles(output, { 'Pixel 6/result': `of c${number}` });
    await keepBuild(root, output, build(number));
  }
  const baselineOf = async (...args) => {
    const { path } = await keptBaseline(root, 'main', build(...args));
    return path && readFileSync(join(path, 'Pixel 6/result'), 'utf8');
  };
  t.equal(readdirSync(root).length, 4, 'the last three, and what is not ours');
  t.equal(await baselineOf(5), 'of c4', 'a retry does not meet itself');
  t.equal(await baselineOf(2), undefined, 'an old commit does not meet its future');
  t.equal(await baselineOf(9, { branch: 'pull/7', base: 'c4' }), 'of c4');
  t.equal(await baselineOf(9, { ancestors: [] }), 'of c5');
  t.strictSame((await keptBaseline(root, 'release', build(9))).path, undefined);
});
