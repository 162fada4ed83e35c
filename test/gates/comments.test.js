import fc from 'fast-check';
import { parsers } from 'prettier/plugins/markdown';
import { sectionOf } from '../../dist/cli/comments/comment.js';
import { publish } from '../../dist/cli/comments/publish.js';
import { bodyOf, idOf, merged, sectionsIn } from '../../dist/cli/comments/sections.js';
import { threadOf } from '../../dist/cli/comments/threads.js';
import { startGitHub, startGitLab, startHost, TOKENS } from '../support/code-hosts.js';
import t from '../support/tap.js';

const [OLD, NEW] = ['a', 'b'].map((digit) => digit.repeat(40));
let clock = 0;

const section = (
  text,
  { job = '1', suite = '1', samples = [suite], commit = NEW, run = 1, verdict = 'fail' } = {},
) => ({
  stamp: { job, suite, samples, commits: [commit.slice(0, 12)], order: [run, 1, ++clock], verdict },
  text,
});

/** It does not wait, but notes in `host.pauses` how long it would have. */
const send = (host, own, variables = {}) =>
  publish(threadOf('7', { ...host.variables, ...variables }), own, async (ms) =>
    (host.pauses ??= []).push(ms),
  );

const textsOn = (host) =>
  host.comments.map(({ body }) =>
    sectionsIn(body)
      .map(({ text }) => text)
      .sort(),
  );
const writesTo = (host) =>
  host.requests.filter(({ method, url }) => method !== 'GET' && !url.pathname.endsWith('graphql'));

const HOSTS = {
  GitHub: startGitHub,
  'GitHub Enterprise': (t) => startGitHub(t, { isEnterprise: true }),
  GitLab: startGitLab,
};

for (const [name, start] of Object.entries(HOSTS)) {
  t.test(`one comment on ${name}, among many`, async (t) => {
    const host = await start(t);
    const copied = bodyOf([section('copied')]);
    for (let index = 0; index < 230; index++)
      host.add(index === 9 ? null : 'somebody', index === 3 ? copied : 'Looks good');
    t.equal(await send(host, section('first')), true);
    const [ours] = host.comments.slice(-1);
    host.add(ours.user, 'Another tool, with the same token');
    t.equal(await send(host, section('second')), true);
    t.equal(host.comments.length, 232);
    t.strictSame(
      sectionsIn(ours.body).map(({ text }) => text),
      ['second'],
    );
    t.equal(host.comments[3].body, copied, "somebody's copy of ours is left alone");
    t.equal(writesTo(host).length, 2);
  });

  t.test(`jobs that write at once on ${name}`, async (t) => {
    const host = await start(t);
    /** Holds the first writes back until every job has read, so that each is made without knowing of the others. */
    async function race(texts, commit) {
      const held = [];
      host.intercept = async ({ method, url }) => {
        if (method === 'GET' || url.pathname.endsWith('graphql') || held.length === texts.length) return;
        await new Promise((release) => held.push(release) === texts.length && held.forEach((one) => one()));
      };
      const settle = () => new Promise((resolve) => setTimeout(resolve, 150));
      await Promise.all(
        texts.map((text, index) =>
          publish(threadOf('7', host.variables), section(text, { suite: String(index), commit }), settle),
        ),
      );
    }
    await race(['a', 'b', 'c'], OLD);
    t.strictSame(textsOn(host), [['a', 'b', 'c']], 'three new comments become one');
    await race(['d', 'e', 'f'], NEW);
    t.strictSame(textsOn(host), [['d', 'e', 'f']], 'edits that were overwritten are made again');
  });
}

t.test("with a person's token or an app's", async (t) => {
  const host = await startGitHub(t);
  for (const token of [TOKENS.person, TOKENS.app, TOKENS.person, TOKENS.app])
    await send(host, section(token), { GITHUB_TOKEN: `${token}\n` });
  t.strictSame(
    host.comments.map(({ user }) => user),
    ['a-person', 'perf-app[bot]'],
  );
});

t.test('a stale job', async (t) => {
  const host = await startGitHub(t);
  host.head = NEW;
  await send(host, section('new', { run: 2 }));
  t.equal(await send(host, section('slow', { commit: OLD, run: 1 })), false);
  t.equal(await send(host, section('started again by hand', { commit: OLD, run: 3 })), false);
  t.equal(writesTo(host).length, 1);

  await send(host, section('another shard', { commit: OLD, suite: '2' }));
  t.match(
    host.comments[0].body,
    /new[^]*<details><summary>.*1 result for an earlier commit, of which 1 failed[^]*another shard/,
  );
  await send(
    host,
    section('with one more benchmark', { suite: '3', samples: ['2', '9'], run: 2, verdict: 'pass' }),
  );
  t.strictSame(textsOn(host), [['new', 'with one more benchmark']]);

  host.head = OLD;
  t.equal(await send(host, section('pushed back by force', { commit: OLD, run: 4 })), true);
});

t.test('rate limits and failures', async (t) => {
  const inSeconds = (seconds) => String(Math.round(Date.now() / 1000) + seconds);
  const cases = [
    [startGitHub, [403, { message: 'You have exceeded a secondary rate limit.' }, { 'retry-after': '7' }], 7],
    [startGitHub, [403, { message: 'You have exceeded a secondary rate limit.' }], 60],
    [
      startGitHub,
      [
        403,
        { message: 'API rate limit exceeded' },
        { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inSeconds(100) },
      ],
      100,
    ],
    [startGitLab, [429, 'Retry later', { 'ratelimit-reset': inSeconds(80) }], 80],
    [startGitLab, [502, 'Bad Gateway'], 1],
  ];
  for (const [start, refusal, seconds] of cases) {
    const host = await start(t);
    host.intercept = ({ body }) => (body?.body && !host.pauses ? refusal : undefined);
    await send(host, section('result'));
    t.strictSame(textsOn(host), [['result']]);
    t.ok(
      host.pauses[0] <= 1000 * seconds + 500 && host.pauses[0] > 500 * seconds,
      `it waits ${seconds} s: ${host.pauses[0]} ms`,
    );
  }

  const host = await startGitHub(t);
  host.intercept = ({ body }) =>
    body?.body && host.add('github-actions[bot]', body.body) ? [504, {}] : undefined;
  await send(host, section('landed'));
  t.strictSame(textsOn(host), [['landed']], 'a write whose answer was lost is not made twice');
  host.intercept = () => [429, {}, { 'retry-after': '3600' }];
  await t.rejects(send(host, section('late')), /3600 s, which is too long/);
  host.intercept = () => [500, {}];
  await t.rejects(send(host, section('never')), /answered 500/);
});

t.test('the token stays with its host, and out of messages', async (t) => {
  const [host, other] = [await startGitHub(t), await startHost(t, () => [200, []])];
  host.intercept = ({ url }) =>
    url.pathname.includes('/old/') ? [307, {}, { location: url.href.replace('/old/', '/shop/') }] : undefined;
  await send(host, section('renamed'), { GITHUB_REPOSITORY: 'old/app' });
  host.intercept = ({ url }) =>
    url.search === '?per_page=100' ? [200, [], { link: `<${other.url}/x?page=1>; rel="next"` }] : undefined;
  await send(host, section('paged'));
  t.strictSame(textsOn(host), [['paged']]);
  host.intercept = () => [302, {}, { location: other.url }];
  await t.rejects(send(host, section('moved')), /not given the token/);
  t.strictSame(other.requests, []);

  host.intercept = ({ headers }) => [400, { message: `Cannot parse ${headers.authorization}` }];
  await t.rejects(send(host, section('echoed')), { message: /Cannot parse Bearer \*\*\*\.$/ });
  t.throws(() => send(host, section('broken'), { GITHUB_TOKEN: 'two\nlines' }), {
    message: /^The token holds a character that no token has\.$/,
  });
  t.throws(
    () => threadOf('7', { GITHUB_REPOSITORY: 'shop/app', GITHUB_TOKEN: 'x' }),
    /Set GITHUB_API_URL/,
    'no host is assumed',
  );
  const gitlab = await startGitLab(t);
  t.throws(
    () => send(gitlab, section('x'), { GITLAB_TOKEN: undefined, CI_JOB_TOKEN: TOKENS.job }),
    /CI_JOB_TOKEN may read .* Set GITLAB_TOKEN/,
  );
});

t.test('more than a comment can hold', async (t) => {
  const host = await startGitHub(t);
  const long = (name) => `### ${name}\n${'| `a row` | 🐌 |\n'.repeat(9000)}`;
  await send(host, section('short', { suite: 'f' }));
  for (const suite of ['1', '2']) await send(host, section(long(suite), { suite }));
  t.match(textsOn(host), [
    [/^### 1\n(\| `a row` \| 🐌 \|\n){1000,}\nThe rest is in the job's log\.$/, /^### 2\n/, /^short$/],
  ]);

  const many = Array.from({ length: 256 }, (_, index) =>
    section(long(index), {
      suite: String(index),
      samples: Array(8).fill('12345678'),
      verdict: index === 200 ? 'fail' : 'pass',
    }),
  );
  const body = bodyOf(merged(many));
  t.ok(body.length <= 65_536);
  t.match(sectionsIn(body)[0].text, /^### 200\n/, 'a failure is never the one to be left out');
});

t.test('names from traces and commits stay text', async (t) => {
  const hostile =
    '` @everyone #1 [x](http://evil.example) <img src=x> |\n/merge\r\n\n<!-- tracehound end -->\u2028/close \\';
  const side = (median) => ({ n: 5, median, values: [median] });
  const branchLoss = {
    branch: hostile,
    kind: 'step',
    lastGoodCommit: hostile,
    firstBadCommit: hostile,
    delta: 1,
    deltaPct: 1,
  };
  const metric = {
    key: hostile,
    label: hostile,
    unit: 'ms',
    direction: 'lower_is_better',
    gated: true,
    verdict: 'regressed',
    baseline: side(1),
    candidate: side(2),
    delta: 1,
    deltaPct: 100,
    interval: [0.5, 1.5],
    pValue: 0,
    branchLoss,
  };
  const suspects = [
    { commit: NEW, file: hostile, line: 3, author: hostile, subject: hostile, matched: hostile },
  ];
  const cause = {
    metricKey: hostile,
    slice: hostile,
    path: [hostile, hostile],
    thread: hostile,
    blockedOn: hostile,
    deltaMs: 1,
    candidateMs: [],
    suspects,
  };
  const benchmarks = [
    {
      name: hostile,
      device: hostile,
      verdict: 'fail',
      warnings: [hostile],
      metrics: [metric],
      causes: [cause],
    },
  ];
  const own = await sectionOf(
    {
      gate: { verdict: 'fail', benchmarks, base: { branch: hostile, commit: hostile, note: hostile } },
      measured: [hostile],
      label: hostile,
      notes: [hostile],
      reportUrl: 'https://perf.example/a)b (@c',
    },
    { identity: { commit: hostile }, job: { name: hostile, page: 'javascript:alert(1)' } },
  );
  const body = bodyOf([own]);
  const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
  const nodes = descendants(await parsers.markdown.parse(body, {}));
  const ofType = (wanted) => nodes.filter(({ type }) => type === wanted);
  t.ok(ofType('inlineCode').filter(({ value }) => value.includes('@everyone')).length >= 12);
  t.notMatch([...ofType('text'), ...ofType('html')].map(({ value }) => value).join(' '), /@|#1|evil|<img/);
  t.strictSame(
    ofType('link').map(({ url }) => url),
    ['https://perf.example/a%29b%20%28@c'],
  );
  t.notMatch(body, /(^|[\r\n])\s*\//, 'no line is a quick action');
  t.strictSame(sectionsIn(body), [own]);
});

t.test('versions of the comment merge to the same, in any order', async (t) => {
  const digit = fc.constantFrom('1', '2', '3');
  const options = fc.record({
    job: digit,
    suite: digit,
    commit: fc.constantFrom(OLD, NEW),
    run: fc.nat(3),
    verdict: fc.constantFrom('pass', 'fail'),
  });
  const reread = (sections) => sectionsIn(bodyOf(merged(sections, NEW), NEW).replaceAll('\n', '\r\n'));
  const property = fc.property(fc.array(options), fc.array(options), (...lists) => {
    const [ours, theirs] = lists.map((list) => list.map((one) => section('text', one)));
    const ids = (sections) => merged(sections, NEW).map(idOf).join(' ');
    const jobs = new Set([...ours, ...theirs].map(({ stamp }) => stamp.job + stamp.suite));
    return (
      ids([...reread(ours), ...theirs]) === ids([...reread(theirs), ...ours]) &&
      reread([...ours, ...theirs]).length === jobs.size
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 18, numRuns: 100 }));
});
