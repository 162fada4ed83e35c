// Ordinary CI life on a branch: retries, old commits, pull requests, reverts, shards and system updates.
import fc from 'fast-check';
import { BUILDS, GATES, tryBuild } from '../support/gates.js';
import { ciOn, jobOutput } from '../support/history.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { WORKSPACE } from '../support/runs.js';
import { localServer } from '../support/shared-servers.js';
import { randomSource } from '../support/simulation.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';

const server = await localServer();
const on = (branch) => ciOn(server, server, branch);
const times = (count, level) => Array(count).fill(level);
const accept = ({ id }) => succeed(server.post(`${BUILDS}/${id}/accept`));
const outcomes = ({ benchmarks }) =>
  benchmarks.map(({ name, verdict, notRun }) => `${name.split('.')[1]}: ${notRun ? 'not run' : verdict}`);
async function trendOf(branch) {
  const path = `${WORKSPACE}/trends?branch=${branch}&benchmark=cold&metric=timeToInitialDisplayMs`;
  return (await succeed(server.get(path))).trend.series;
}
const orderOf = async (branch) => [...new Set((await trendOf(branch))[0].points.map(({ commit }) => commit))];

t.test('a retry does not clear a failure', async (t) => {
  const ci = on('retry');
  const good = await ci.push(1, [400, 400]);
  for (const attempt of [1, 2, 3]) {
    const { verdict, baselineBuildIds } = await ci.onBranch('c3', 480);
    t.strictSame([verdict, baselineBuildIds], ['fail', [good[1].id, good[0].id]], `attempt ${attempt}`);
  }
  await accept(await ci.upload('c3', 480));
  t.equal((await ci.onBranch('c3', 480)).verdict, 'pass', 'but it passes once its commit is accepted');
});

t.test("a commit's repeats measure noise", async (t) => {
  const ci = on('repeats');
  for (const level of [400, 440, 370, 425, 380]) await ci.upload('c1', level);
  t.match(await ci.pullRequest('p', 436), {
    verdict: /pass|inconclusive/,
    benchmarks: [{ metrics: [{ method: 'builds', baseline: { n: 5 } }] }],
  });
  t.match(
    await ci.pullRequest('c1', 400),
    { verdict: 'inconclusive' },
    'on another branch it is still itself',
  );
});

t.test('an old commit that runs again meets its own past, and changes nothing for later ones', async (t) => {
  const ci = on('old');
  await ci.push(1, times(4, 400));
  await accept((await ci.push(5, times(5, 480)))[0]);
  t.equal((await ci.pullRequest('p1', 480)).verdict, 'pass');
  t.hasStrict(await ci.onBranch('c3', 400), { verdict: 'pass', base: { commit: 'c2' } });
  t.hasStrict(await ci.onBranch('c4', 480), { verdict: 'fail', base: { commit: 'c3' } });
  t.equal((await ci.pullRequest('p2', 480)).verdict, 'pass');
  t.hasStrict(await ci.onBranch('c10', 480), { verdict: 'pass', base: { commit: 'c9' } });
});

t.test('a pull request is judged against its base, and hears that the branch regressed', async (t) => {
  const ci = on('regressed');
  await ci.push(1, [...times(6, 400), 480]);
  const loss = { branch: 'regressed', kind: 'step', lastGoodCommit: 'c6', firstBadCommit: 'c7' };
  const told = /regressed regressed by \+\d\d\.\d ms \(\+(19|20|21)\.\d%\) at c7, after c6/;
  t.match(await ci.pullRequest('innocent', 480), {
    verdict: 'pass',
    summary: told,
    benchmarks: [{ metrics: [{ branchLoss: { ...loss, isCounted: false } }] }],
  });
  await ci.push(8, times(3, 480));
  t.equal((await ci.pullRequest('guilty', 552)).verdict, 'fail');
  t.match(await ci.onBranch('c11', 480), {
    verdict: 'fail',
    base: { commit: 'c6' },
    summary: /at c7, after c6, and that counts until/,
  });

  const early = await ci.pullRequest('early', 470, { ancestors: 'own c5,c4' });
  t.hasStrict(
    early,
    { verdict: 'fail', base: { commit: 'c5', note: undefined } },
    'its ancestors tell its base',
  );
  t.notMatch(early.summary, /regressed by/);
  t.hasStrict(await ci.pullRequest('named', 470, { at: 'c6' }), { verdict: 'fail', base: { commit: 'c6' } });
});

t.test('with no build at the base, the nearest before it is used', async (t) => {
  const ci = on('gaps');
  await ci.push(1, times(3, 400));
  await ci.upload('c6', 500, { ancestors: 'c5 c4 c3 c2' });
  const nearest = {
    verdict: 'fail',
    base: { commit: 'c3' },
    summary: /no build of c[45] .* nearest before it was used: c3\./,
  };
  t.match(await ci.pullRequest('deep', 500, { at: 'c4', ancestors: 'c4 c3 c2' }), nearest);
  t.match(await ci.pullRequest('shallow', 500, { at: 'c5' }), nearest, "a later build's ancestors place it");
  t.match(await ci.pullRequest('unknown', 500, { at: 'c9' }), {
    verdict: 'pass',
    summary: /its latest was used: c6\./,
  });
  t.equal(
    (await server.post(GATES, { baseline: { buildId: 'a', at: 'c1' }, candidate: { buildId: 'b' } })).status,
    400,
  );
});

t.test('a verdict and its causes use the same baseline', async (t) => {
  const ci = on('causes');
  const launches = (seed, faults) => ({ files: folderOf(4, (index) => noisyLaunch(seed + index, faults)) });
  for (const [index, faults] of [{}, {}, { io: 60 }, { io: 60 }].entries())
    await ci.upload(`c${index + 1}`, 0, launches(10 * index, faults));
  const causeOf = ({ verdict, benchmarks }) => [verdict, benchmarks[0].causes[0]?.slice];
  t.strictSame(causeOf(await ci.onBranch('c5', 0, launches(50, { io: 60 }))), ['fail', 'Settings.load']);
  t.strictSame(causeOf(await ci.pullRequest('innocent', 0, launches(60, { io: 60 }))), ['pass', undefined]);
  t.match(await ci.alerts(), [
    { lastGoodCommit: 'c2', firstBadCommit: 'c3', causes: [{ slice: 'Settings.load' }] },
  ]);
});

t.test('steps are never counted as noise', async (t) => {
  const [reverted, late] = [on('reverted'), on('late')];
  await reverted.push(1, [...times(6, 400), 520, 520, 400]);
  await accept((await late.push(1, [...times(6, 300), ...times(4, 400)])).at(-1));
  for (const ci of [reverted, late]) {
    t.equal((await ci.pullRequest('same', 400)).verdict, 'pass');
    t.equal((await ci.pullRequest('slower', 460)).verdict, 'fail');
    t.equal((await ci.onBranch('next', 460)).verdict, 'fail');
  }
});

t.test('on the branch itself a gain holds, and a loss fails until it is accepted', async (t) => {
  const [gained, lost] = [on('gained'), on('lost')];
  await gained.push(1, [...times(6, 480), ...times(3, 400)]);
  t.equal((await gained.onBranch('back', 480)).verdict, 'fail');
  await lost.push(1, [...times(4, 400), ...times(25, 480)]);
  await lost.alerts();
  t.match(await lost.onBranch('c30', 480), { verdict: 'fail', summary: /at c5, after c4/ }, 'long after');
});

t.test('each benchmark has its own series', async (t) => {
  const ci = on('shards');
  for (const commit of ['c1', 'c2', 'c3', 'c4'])
    for (const shard of [{ cold: 400 }, { warm: 150, hot: 60 }]) await ci.upload(commit, shard);
  const first = await ci.pullRequest('p', { cold: 400 });
  t.strictSame([first.verdict, outcomes(first)], ['pass', ['cold: pass', 'warm: not run', 'hot: not run']]);
  t.match(first.summary, 'This job did not run 2 other benchmarks.');
  t.strictSame(outcomes(await ci.pullRequest('p', { warm: 150, hot: 80 })), [
    'warm: pass',
    'hot: fail',
    'cold: not run',
  ]);

  t.equal((await ci.pullRequest('moved', { warm: 150 })).verdict, 'pass', 'the other shard may have it');
  t.equal((await ci.pullRequest('moved', { cold: 400, hot: 60 })).verdict, 'pass');
  await ci.pullRequest('dropped', { cold: 400 });
  const last = await ci.pullRequest('dropped', { warm: 150 });
  t.strictSame(
    [last.verdict, outcomes(last)],
    ['inconclusive', ['warm: pass', 'hot: inconclusive', 'cold: not run']],
  );
});

t.test('a commit that lacks a job, so far or for good, makes no other job look like a drop', async (t) => {
  const ci = on('half');
  for (const commit of ['c1', 'c2'])
    for (const shard of [{ cold: 400 }, { warm: 150 }]) await ci.upload(commit, shard);
  await ci.upload('c3', { cold: 400 });
  const expected = ['warm: pass', 'cold: not run'];
  t.strictSame(outcomes(await ci.pullRequest('p', { warm: 150 }, { at: 'c3' })), expected);
  t.strictSame(outcomes(await ci.onBranch('c4', { warm: 150 })), expected);

  const nightly = on('alone');
  await nightly.upload('c1', { long: 900 });
  await nightly.push(1, times(6, 400));
  t.match(outcomes(await nightly.pullRequest('renamed', { first: 400 })).join(), 'cold: inconclusive');
  t.strictSame(outcomes(await nightly.onBranch('c7', { long: 900 })), ['long: pass', 'cold: not run']);
});

t.test("a nightly job's further benchmark holds nobody up, and keeps its own past", async (t) => {
  const ci = on('nightly');
  await ci.push(1, [400, 400, { cold: 400, long: 900 }]);
  t.strictSame(outcomes(await ci.pullRequest('p', 400)), ['cold: pass', 'long: not run']);
  await ci.push(4, times(24, 400));
  t.strictSame(outcomes(await ci.onBranch('c27', { cold: 400, long: 1100 })), ['cold: pass', 'long: fail']);
});

t.test(
  'a benchmark that the branch dropped counts against the branch alone, until that is accepted',
  async (t) => {
    const ci = on('dropping');
    await ci.push(1, [...times(3, { cold: 400, warm: 150 }), 400]);
    t.equal((await ci.pullRequest('innocent', 400)).verdict, 'pass');
    const build = await ci.upload('c5', 400);
    t.match(await ci.gate(build), { verdict: 'inconclusive', summary: /warm: The candidate does not have/ });
    await accept(build);
    t.strictSame(outcomes(await ci.onBranch('c6', 400)), ['cold: pass']);
  },
);

t.test('a system update starts a new series', async (t) => {
  const ci = on('updated');
  await ci.push(1, times(4, 400));
  for (const system of ['14/UQ2A', '15/AP1A'])
    t.match(await ci.pullRequest(`on ${system}`, 480, { system }), {
      verdict: 'inconclusive',
      summary: new RegExp(`system was updated from .*UQ1A.* to .*${system}.*, so a new series starts`),
    });
  for (const commit of ['c5', 'c6', 'c7']) await ci.upload(commit, 480, { system: '14/UQ2A' });
  t.equal((await ci.onBranch('c8', 480, { system: '14/UQ2A' })).verdict, 'pass');
  t.equal((await ci.pullRequest('spare phone', 480)).verdict, 'fail', 'and the old one goes on');
  t.strictSame(await ci.alerts(), []);
  t.match(await trendOf('updated'), [
    { system: /UQ1A/, changePoints: [] },
    { system: /UQ2A/, changePoints: [] },
  ]);

  const platform = on('platform');
  for (const build of [1, 2, 3]) await platform.upload(`c${build}`, 400, { system: `14/eng${build}` });
  t.equal(
    (await platform.onBranch('c4', 480, { system: '14/eng4' })).verdict,
    'fail',
    'unless each commit is a system',
  );
});

t.test('commits come in their own order, however they are uploaded', async (t) => {
  const commits = Array.from({ length: 7 }, (_, index) => index);
  const told = {
    ancestors: (index) => ({
      ancestors: commits
        .slice(0, index)
        .reverse()
        .map((one) => `c${one}`)
        .join('\n'),
    }),
    parent: (index) => ({ ancestors: `c${index - 1}`, committedAt: `${1_700_000_000 + index}` }),
  };
  const orders = fc.sample(fc.shuffledSubarray(commits, { minLength: 5 }), { seed: 3, numRuns: 6 });
  for (const [run, order] of orders.entries()) {
    const ci = on(`order${run}`);
    for (const index of order) await ci.upload(`c${index}`, 400, Object.values(told)[run % 2](index));
    t.strictSame(
      await orderOf(`order${run}`),
      order.toSorted().map((index) => `c${index}`),
      `${order}`,
    );
  }

  const crowded = on('crowded');
  const minutes = [0, 59, ...Array.from({ length: 13 }, (_, index) => 58 - index)];
  for (const minute of minutes)
    await crowded.upload(`${minute}`, 400, {
      committedAt: `2026-03-01T12:${`${minute}`.padStart(2, 0)}:00+01:00`,
    });
  t.strictSame(await orderOf('crowded'), minutes.toSorted((a, b) => a - b).map(String));
});

t.test('what a build says of its commit is kept, or refused by name', async (t) => {
  const said = { author: 'A. Author', subject: 'Load settings <early>', url: 'https://git.example/c/1' };
  const ancestors = Array.from({ length: 1000 }, (_, index) => `${index}`.padStart(64, 'a'));
  const { id } = await on('said').upload('c1', 400, {
    ...said,
    ancestors: JSON.stringify(ancestors),
    committedAt: '2026-03-01T12:00:00Z',
  });
  t.hasStrict((await succeed(server.get(`${BUILDS}/${id}`))).build, {
    ...said,
    ancestors,
    committedAt: Date.UTC(2026, 2, 1, 12),
  });
  const wrong = {
    ancestors: Array.from({ length: 1001 }, (_, index) => index).join(),
    committedAt: 'March',
    url: 'javascript:1',
    author: 'a\nb',
  };
  for (const [name, value] of Object.entries(wrong))
    t.match(await tryBuild(server, jobOutput(400, randomSource(1)), { [name]: value }), {
      status: 400,
      body: { error: `"${name}"` },
    });
});

t.test('a budget is absolute', async (t) => {
  const ci = on('budgets');
  const build = await ci.upload('c1', { cold: 400, warm: 150 });
  const metric = 'timeToInitialDisplayMs';
  t.match(await ci.gate(build, { budgets: [{ metric, max: 300 }] }), {
    verdict: 'fail',
    summary:
      /^In StartupBenchmark\.cold: Time to initial display is \d+\.\d ms, which is over its budget of 300 ms\./,
    benchmarks: [
      { budgets: [{ isMet: false, max: 300 }] },
      { notCompared: true, budgets: [{ isMet: true }] },
    ],
  });
  const next = await ci.upload('c2', { cold: 400, warm: 150 });
  const verdictWith = async (...budgets) => (await ci.gate(next, { budgets })).verdict;
  t.equal(await verdictWith({ metric, max: 300, benchmark: 'WARM' }), 'pass');
  t.equal(await verdictWith({ metric, min: 200 }), 'fail');
  const elsewhere = await ci.gate(next, { budgets: [{ metric, max: 900, benchmark: 'scroll' }] });
  t.equal(elsewhere.verdict, 'pass', "one for another job's benchmark is only listed");
  t.match(
    String((await server.get(`${elsewhere.reportUrl}?format=markdown`)).body),
    'Not run by this job: `scroll, which has a budget`.',
  );
  t.equal(await verdictWith({ metric: 'timeToFullDisplayMs', max: 900 }), 'inconclusive');
  const request = { baseline: { branch: 'budgets' }, candidate: { buildId: next.id }, budgets: [{ metric }] };
  t.match((await server.post(GATES, request)).body, {
    code: 'invalid_request',
    error: /needs "max" or "min"/,
  });
});
