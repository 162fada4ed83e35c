import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify } from '../../dist/cli/ci/identity.js';
import { findJob } from '../../dist/cli/ci/systems.js';
import { Git } from '../../dist/cli/git/git.js';
import { GIT_ENV, newRepository, scratchFolder } from '../support/repositories.js';
import t from '../support/tap.js';

//  m1 ─ m2 ─ m3 ─ m4     main
//   │         └── trial  the topic merged into m3
//   └── t1 ─ t2 ──┘      topic
const origin = newRepository(t);
const m1 = origin.commit({ 'app/src/Main.kt': 'one\n' });
origin.git('checkout', '-q', '-b', 'topic');
const t1 = origin.commit();
origin.git('checkout', '-q', 'main');
const [m2, m3] = [origin.commit(), origin.commit({}, 'Third', 'Author Two')];
origin.git('checkout', '-q', 'topic');
const t2 = origin.commit();
origin.git('checkout', '-q', '-b', 'trial', m3);
const trial = origin.merge(t2);
origin.git('checkout', '-q', 'main');
const m4 = origin.commit();

const clones = { trial: origin.fetched(trial, 1), t2: origin.fetched(t2, 1), m3: origin.fetched(m3, 1) };
const events = scratchFolder(t);

const identityIn = (repository, variables = {}, flags = {}) =>
  identify(flags, {
    git: repository && new Git({ folder: repository.folder, env: GIT_ENV }),
    job: findJob(variables),
    baseline: 'main',
    scratch: scratchFolder(t),
  });

function onGitHub(event, ref, commit, payload = {}) {
  const path = join(events, `${readdirSync(events).length}.json`);
  writeFileSync(path, JSON.stringify(payload));
  return {
    GITHUB_ACTIONS: 'true',
    GITHUB_SERVER_URL: 'https://github.example',
    GITHUB_REPOSITORY: 'shop/app',
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: path,
    GITHUB_REF: ref,
    GITHUB_SHA: commit,
  };
}

/** From a fork whose branch is called main. Its `base.sha` is older than what GitHub merged it into. */
const pull_request = { number: 7, head: { sha: t2, ref: 'main' }, base: { sha: m2, ref: 'main' } };
const pulled = onGitHub('pull_request', 'refs/pull/7/merge', trial, { pull_request });

t.test('in a plain clone', async (t) => {
  const clone = origin.cloned();
  clone.git('remote', 'set-url', 'origin', 'https://user:secret@github.example/shop/app.git');
  t.hasStrict(await identityIn(clone), {
    commit: m4,
    branch: 'main',
    base: undefined,
    ancestors: [m3, m2, m1],
  });
  clone.git('checkout', '-q', m3);
  t.hasStrict(await identityIn(clone), {
    commit: m3,
    branch: 'main',
    author: 'Author Two',
    subject: 'Third',
    url: `https://github.example/shop/app/commit/${m3}`,
    committedAt: clone.git('log', '-1', '--format=%cI'),
  });
  clone.git('checkout', '-q', 'topic');
  t.hasStrict(await identityIn(clone), { commit: t2, branch: 'topic', base: m1, ancestors: [t1, m1] });
  clone.git('checkout', '-q', trial);
  const merged = await identityIn(clone);
  t.hasStrict(merged, { branch: `detached/${trial.slice(0, 12)}`, base: m3 });
  t.strictSame(merged.ancestors, [t2, m3, m2, t1, m1], 'all parents, each after its children');
  clone.git('checkout', '-q', 'main');
  const unpushed = clone.commit();
  t.hasStrict(await identityIn(clone), { commit: unpushed, branch: 'local/main', base: m4 });
  t.hasStrict(await identityIn(undefined), { commit: undefined, branch: undefined, ancestors: [] }, 'no git');
  t.hasStrict(await identityIn(newRepository(t)), { commit: undefined }, 'no commit yet');
});

t.test('with uncommitted changes', async (t) => {
  const clone = origin.cloned();
  clone.write({ 'gate.html': 'a report' });
  t.hasStrict(await identityIn(clone), { commit: m4, branch: 'main' }, 'a stray file is no change');
  const state = () => [clone.git('status', '--porcelain'), clone.git('count-objects')];

  clone.write({ 'app/src/Main.kt': 'two\n' });
  const before = state();
  const edited = await identityIn(clone);
  t.match(edited, {
    commit: new RegExp(`^${m4.slice(0, 12)}-dirty-\\w{8}$`),
    branch: 'local/main',
    base: m4,
    ancestors: [m4, m3],
  });
  t.strictSame(state(), before, 'the repository is as it was');
  t.hasStrict(await identityIn(clone, {}, { branch: 'main' }), {
    commit: edited.commit,
    branch: 'local/main',
  });
  clone.write({ 'app/src/New "file".kt': 'new\n' });
  t.not((await identityIn(clone)).commit, edited.commit);
  t.hasStrict(
    await identityIn(clone, { CI: 'true' }),
    { commit: m4, branch: 'main' },
    "a CI's build may change files",
  );
  t.hasStrict(await identityIn(clone, {}, { commit: m4, branch: 'main' }), { commit: m4, branch: 'main' });
});

t.test('on GitHub', async (t) => {
  const cases = {
    'a pull request, one commit deep': [
      clones.trial,
      pulled,
      { commit: trial, branch: 'pull/7', base: m3, ancestors: [m3, t2] },
    ],
    'with an empty payload': [
      clones.trial,
      onGitHub('pull_request', 'refs/pull/7/merge', trial),
      { branch: 'pull/7', base: m3 },
    ],
    'its head checked out': [
      origin.fetched(t2, 5),
      pulled,
      { commit: t2, branch: 'pull/7', base: undefined, ancestors: [t1, m1] },
    ],
    pull_request_target: [
      clones.t2,
      onGitHub('pull_request_target', 'refs/heads/main', m4, { pull_request }),
      { commit: t2, branch: 'pull/7' },
    ],
    'a comment': [
      clones.t2,
      onGitHub('issue_comment', 'refs/heads/main', m4, { issue: { number: 7, pull_request: {} } }),
      { commit: t2, branch: 'pull/7' },
    ],
    "a fork's results, in a later workflow": [
      clones.m3,
      onGitHub('workflow_run', 'refs/heads/main', m3, {
        workflow_run: { event: 'pull_request', head_sha: t2, head_branch: 'main', pull_requests: [] },
      }),
      { commit: t2, branch: `pull/${t2.slice(0, 12)}`, ancestors: [], code: undefined },
    ],
    'a manual run that checks out something else': [
      clones.t2,
      onGitHub('workflow_dispatch', 'refs/heads/main', m4),
      { commit: t2, branch: `detached/${t2.slice(0, 12)}` },
    ],
    'the merge queue': [
      clones.trial,
      onGitHub('merge_group', `refs/heads/gh-readonly-queue/main/pr-7-${m3}`, trial, {
        merge_group: { base_sha: m3, base_ref: 'refs/heads/main' },
      }),
      { branch: 'queue/7', base: m3 },
    ],
    'a push of two commits': [
      clones.m3,
      onGitHub('push', 'refs/heads/main', m3, { before: m1 }),
      {
        branch: 'main',
        base: undefined,
        ancestors: [m2, m1],
        url: `https://github.example/shop/app/commit/${m3}`,
      },
    ],
    'a tag called main': [clones.m3, onGitHub('push', 'refs/tags/main', m3), { branch: 'tag/main' }],
    'no checkout': [
      undefined,
      onGitHub('push', 'refs/heads/main', m3, {
        head_commit: { message: 'Third\n\nWhy', author: { name: 'Author Two' } },
      }),
      { commit: m3, branch: 'main', subject: 'Third', author: 'Author Two' },
    ],
  };
  for (const [name, [clone, variables, expected]] of Object.entries(cases))
    t.hasStrict(await identityIn(clone, variables), expected, name);
  const forced = await identityIn(
    clones.m3,
    onGitHub('push', 'refs/heads/main', m3, { before: t2, forced: true }),
  );
  t.strictSame(forced.ancestors, [m2], 'what a forced push replaced is no ancestor');

  // The author merged main into the topic, so the head's first parent is not the base.
  const clone = origin.cloned();
  clone.git('checkout', '-q', 'topic');
  const head = clone.merge(m2);
  const synced = { pull_request: { ...pull_request, head: { sha: head }, base: { sha: m4, ref: 'main' } } };
  t.hasStrict(await identityIn(clone, onGitHub('pull_request', 'refs/pull/7/merge', trial, synced)), {
    commit: head,
    base: m2,
  });
});

t.test('on GitLab', async (t) => {
  const common = {
    GITLAB_CI: 'true',
    CI_PROJECT_URL: 'https://gitlab.example/shop/app',
    CI_PROJECT_PATH: 'shop/app',
  };
  const request = {
    ...common,
    CI_COMMIT_REF_NAME: 'main',
    CI_MERGE_REQUEST_ID: '90210',
    CI_MERGE_REQUEST_IID: '7',
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
    CI_MERGE_REQUEST_DIFF_BASE_SHA: m1,
  };
  const detached = {
    ...request,
    CI_COMMIT_SHA: t2,
    CI_MERGE_REQUEST_EVENT_TYPE: 'detached',
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: '',
  };
  t.hasStrict(await identityIn(clones.t2, detached), {
    commit: t2,
    branch: 'pull/7',
    base: m1,
    ancestors: [t1, m1],
    url: `https://gitlab.example/shop/app/-/commit/${t2}`,
  });
  for (const type of ['merged_result', 'merge_train']) {
    const variables = {
      ...request,
      CI_COMMIT_SHA: trial,
      CI_MERGE_REQUEST_EVENT_TYPE: type,
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: t2,
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: m3,
    };
    for (const clone of [clones.trial, undefined])
      t.hasStrict(await identityIn(clone, variables), { commit: trial, branch: 'pull/7', base: m3 }, type);
  }
  t.hasStrict(
    await identityIn(clones.m3, {
      ...common,
      CI_COMMIT_SHA: m3,
      CI_COMMIT_TAG: 'v1',
      CI_COMMIT_REF_NAME: 'v1',
    }),
    { branch: 'tag/v1' },
  );
  const pushed = {
    ...common,
    CI_COMMIT_SHA: m3,
    CI_COMMIT_BRANCH: 'main',
    CI_COMMIT_AUTHOR: 'Author Two <two@example.com>',
  };
  t.hasStrict(await identityIn(undefined, pushed), { commit: m3, branch: 'main', author: 'Author Two' });
  t.strictSame(findJob({ ...pushed, CI_OPEN_MERGE_REQUESTS: 'other/app!3,shop/app!7' }).pull, {
    number: '7',
    head: m3,
  });

  // An earlier job left origin/main at m1 in this runner's clone, and the topic has since been put on m3.
  const reused = origin.fetched(trial, 10);
  reused.git('update-ref', 'refs/remotes/origin/main', m1);
  const topic = { ...common, CI_COMMIT_SHA: trial, CI_COMMIT_BRANCH: 'topic' };
  t.hasStrict(await identityIn(reused, topic), { branch: 'topic', base: undefined });
  reused.git('fetch', '-q', 'origin');
  t.hasStrict(await identityIn(reused, topic), { base: m3 });
});

t.test('on other systems', async (t) => {
  const jenkins = origin.cloned();
  jenkins.git('checkout', '-q', t2);
  const reversed = jenkins.merge(m3);
  const change = {
    JENKINS_URL: 'x',
    CHANGE_ID: '7',
    CHANGE_TARGET: 'main',
    BRANCH_NAME: 'PR-7',
    GIT_COMMIT: reversed,
  };
  t.hasStrict(
    await identityIn(jenkins, change),
    { branch: 'pull/7', base: m3 },
    'Jenkins merges the target into the change',
  );
  const cases = [
    [clones.m3, { JENKINS_URL: 'x', GIT_BRANCH: 'origin/main', GIT_COMMIT: m3 }, { branch: 'main' }],
    [clones.t2, { JENKINS_URL: 'x', GIT_BRANCH: 'main', GERRIT_CHANGE_NUMBER: '7' }, { branch: 'pull/7' }],
    [
      clones.t2,
      { CIRCLECI: 'true', CIRCLE_SHA1: t2, CIRCLE_PR_NUMBER: '7', CIRCLE_BRANCH: 'main' },
      { branch: 'pull/7' },
    ],
    [
      clones.m3,
      { CIRCLECI: 'true', CIRCLE_SHA1: m3, CIRCLE_BRANCH: 'main', CIRCLE_PULL_REQUEST: 'https://x/pull/9' },
      { branch: 'main' },
    ],
    [
      clones.trial,
      { BITRISE_IO: 'true', BITRISE_PULL_REQUEST: '7', BITRISE_GIT_BRANCH: 'main', BITRISE_GIT_COMMIT: t2 },
      { commit: trial, branch: 'pull/7', base: m3 },
    ],
    [
      clones.m3,
      {
        BUILDKITE: 'true',
        BUILDKITE_PULL_REQUEST: 'false',
        BUILDKITE_BRANCH: 'main',
        BUILDKITE_COMMIT: 'HEAD',
      },
      { commit: m3, branch: 'main' },
    ],
    [
      clones.trial,
      { TF_BUILD: 'True', BUILD_SOURCEBRANCH: 'refs/pull/7/merge', BUILD_SOURCEVERSION: trial },
      { branch: 'pull/7', base: m3 },
    ],
  ];
  for (const [clone, variables, expected] of cases)
    t.hasStrict(await identityIn(clone, variables), expected, Object.keys(variables)[0]);
  t.equal(findJob({ CI: 'false' }), undefined);
});

t.test('with flags', async (t) => {
  const nothing = { ancestors: [], base: undefined, author: undefined, url: undefined, code: undefined };
  for (const commit of ['a1', 'build-17', m3.slice(0, 4), 'f'.repeat(40), '--all'])
    t.hasStrict(
      await identityIn(origin, pulled, { commit, branch: 'main' }),
      { ...nothing, commit, branch: 'main' },
      commit,
    );
  t.hasStrict(
    await identityIn(origin, {}, { commit: t2, branch: 'x' }),
    { commit: t2, branch: 'x', base: m1, ancestors: [t1, m1] },
    "its own ancestors, not HEAD's",
  );
  const short = (commit) => commit.slice(0, 8);
  t.hasStrict(await identityIn(origin, {}, { commit: short(t2), branch: 'x' }), {
    commit: short(t2),
    base: short(m1),
    ancestors: [t1, m1].map(short),
  });
  t.hasStrict(await identityIn(origin, {}, { commit: 'HEAD~1' }), { commit: m3, branch: 'main' });
  t.hasStrict(await identityIn(origin, {}, { base: 'main~2' }), { base: m2 });
  t.hasStrict(await identityIn(origin, {}, { commit: 'b2', base: 'a1' }), { base: 'a1' });

  t.hasStrict(await identityIn(clones.trial, pulled, { commit: trial, branch: '7/merge' }), {
    branch: '7/merge',
    base: m3,
  });
  t.hasStrict(
    await identityIn(clones.trial, pulled, { commit: t2, branch: 'main' }),
    { commit: t2, branch: 'pull/7', base: m3 },
    "a fork's main",
  );
  t.hasStrict(
    await identityIn(clones.m3, pulled, { commit: m3, branch: 'main' }),
    { commit: m3, branch: 'main' },
    'a job that measures its base too',
  );
});
