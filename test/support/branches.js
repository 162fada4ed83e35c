// Months of a branch's life, drawn from a seed and put through the code of gates and alerts, with builds kept in memory.
import { runGate } from '../../dist/services/gates/core/gate.js';
import { knownLosses, updateAlerts } from '../../dist/services/gates/core/history/alerts.js';
import { readAll, recall, WINDOW } from '../../dist/services/gates/core/history/recall.js';
import { watchBranch } from '../../dist/services/gates/core/history/watch.js';
import { drawSession, LAUNCH_KEYS, randomSource } from './simulation.js';

const COMMITS = 200;
const STEP = 0.15;

/** Commits are numbers, in their order. */
function newBranch(random, scenario) {
  const builds = [];
  let alerts = [];
  const draw = (level) => ({
    benchmarks: [
      {
        name: 'cold',
        iterations: drawSession(random, scenario, level - 1),
        reportedMetrics: LAUNCH_KEYS,
        warnings: [],
      },
    ],
  });
  const readerOf = (isWanted) => ({
    builds: builds.filter(isWanted).sort((a, b) => b.commit - a.commit || b.id - a.id),
    load: async ({ contents }) => contents,
  });

  return {
    builds,
    alerts: () => alerts,

    async upload(commit, level) {
      const contents = draw(level);
      builds.push({
        id: `${builds.length}`,
        commit: `${commit}`,
        suite: 'one',
        sizeBytes: 0,
        isAccepted: false,
        contents,
      });
      const past = await recall(
        readerOf(() => true),
        contents,
        { commits: WINDOW.commitsOfAnAlert },
      );
      const watched = await watchBranch(
        { branch: 'main', builds: past, losses: knownLosses(alerts) },
        contents,
      );
      alerts = updateAlerts(alerts, watched, Number);
    },

    /** As the server does, it also accepts the open alerts that the build had met. */
    acceptBuild() {
      builds.at(-1).isAccepted = true;
      for (const alert of alerts) if (alert.state === 'open') alert.state = 'accepted';
    },

    /** A pull request on that commit or, with `isOwnBranch`, the commit after it. */
    async gate(base, level, isOwnBranch = false) {
      const candidate = draw(level);
      const good = alerts.flatMap(({ state, losses }) =>
        state === 'open' ? losses.flatMap((loss) => loss.goodBuildIds) : [],
      );
      const baseline = {
        branch: 'main',
        commit: 'new',
        isOwnBranch,
        builds: await recall(
          readerOf(({ commit }) => commit <= base),
          candidate,
          { commits: WINDOW.commitsOfAGate },
        ),
        beforeLosses: await readAll(readerOf(({ id, commit }) => good.includes(id) && commit <= base)),
        losses: knownLosses(alerts),
        otherJobs: [],
      };
      return (await runGate({ baseline, candidate }, { skipsCauses: true }, {})).verdict;
    },
  };
}

const tally = () => {
  const counts = {};
  return {
    add: (name, amount = 1) => (counts[name] = (counts[name] ?? 0) + amount),
    count: (name) => counts[name] ?? 0,
    percent: (name, of) => (100 * (counts[name] ?? 0)) / counts[of],
  };
};

/**
 * About every 25th commit is 15% slower. Half of those are reverted 1 to 8 commits later, and the others accepted 1 to
 * 8 builds late. One job in 10 is retried, and one in 50 times an old commit runs again. At every commit one unchanged
 * pull request and one that is 15% slower are gated, on that commit or, a third of the time, on one of the 5 before it.
 */
async function liveThrough(random, scenario, { add }) {
  const branch = newBranch(random, scenario);
  const upTo = (most) => 1 + Math.floor(most * random.uniform());
  const [levels, steps] = [[], []];
  let [level, pending] = [1, undefined];
  for (let commit = 0; commit < COMMITS; commit++) {
    if (pending?.isReverted && pending.end === commit) [level, pending] = [level / (1 + STEP), undefined];
    else if (!pending && commit >= 5 && commit < COMMITS - 10 && random.uniform() < 0.05) {
      pending = { commit, end: commit + upTo(8), isReverted: random.uniform() < 0.5, builds: 0 };
      steps.push(pending);
      level *= 1 + STEP;
    }
    levels.push(level);
    for (let run = 0; run === 0 || random.uniform() < 0.1; run++) {
      await branch.upload(commit, level);
      if (pending && ++pending.builds <= 3)
        pending.isAlerted = branch
          .alerts()
          .some(({ losses }) => losses[0].firstBadCommit === `${pending.commit}`);
    }
    if (pending?.end === commit) [pending] = [branch.acceptBuild()];
    if (random.uniform() < 0.02) {
      const old = upTo(commit) - 1;
      await branch.upload(old, levels[old]);
    }

    const base = Math.max(0, random.uniform() < 1 / 3 ? commit - upTo(5) : commit);
    add('requests');
    add(`unchanged ${await branch.gate(base, levels[base])}`);
    add(`slower ${await branch.gate(base, levels[base] * (1 + STEP))}`);

    const allowed = pending ? level / (1 + STEP) : level;
    const [kind, next] = commit % 2 ? ['good', allowed] : ['bad', allowed * (1 + STEP)];
    add(`${kind} commits`);
    add(`${kind} commit ${await branch.gate(commit, next, true)}`);
  }

  const alerts = branch.alerts();
  const alertOf = ({ commit }) =>
    alerts.find(({ losses }) =>
      losses.some((loss) => loss.metricKey === LAUNCH_KEYS[0] && Math.abs(loss.firstBadCommit - commit) <= 2),
    );
  for (const step of steps) {
    // A step that is gone again before its third build did not last long enough to be held to that.
    if (step.builds >= 3) add('steps');
    if (step.builds >= 3 && step.isAlerted) add('steps alerted');
    if (step.isReverted && alertOf(step)) add('reverts');
    if (step.isReverted && alertOf(step)?.state === 'fixed') add('reverts closed');
  }
  add('builds', branch.builds.length);
  add('false alerts', alerts.length - new Set(steps.map(alertOf).filter(Boolean)).size);
}

/** 20 steady commits, and then 40 that are each 1% slower than the last. */
async function creepThrough(random, scenario, { add }) {
  const branch = newBranch(random, scenario);
  let alertedAfter;
  for (let commit = 0; commit < 60; commit++) {
    const level = 1.01 ** Math.max(0, commit - 19);
    await branch.upload(commit, level);
    if (commit < 20) continue;
    if (branch.alerts().length > 0) alertedAfter ??= commit - 19;
    add('requests in a creep');
    add(`in a creep ${await branch.gate(commit, level)}`);
  }
  add('creeps');
  add('alerts of creeps', branch.alerts().length);
  if (alertedAfter === undefined) return;
  add('creeps alerted');
  add('commits to alert a creep', alertedAfter);
}

/** Each figure is a name, a value and any target. The noise is 5% between iterations and 2% between sessions. */
export async function simulateBranches(branches, seed, scenario = {}) {
  const [random, all] = [randomSource(seed), tally()];
  for (let count = 0; count < branches; count++) {
    await liveThrough(random, scenario, all);
    await creepThrough(random, scenario, all);
  }
  const { count, percent } = all;
  return [
    ['unchanged pull requests that fail, %', percent('unchanged fail', 'requests'), { atMost: 2 }],
    ['unchanged pull requests that pass, %', percent('unchanged pass', 'requests'), { atLeast: 90 }],
    ['15% slower ones that fail, %', percent('slower fail', 'requests'), { atLeast: 95 }],
    [
      'commits at the accepted level that fail on the branch itself, %',
      percent('good commit fail', 'good commits'),
    ],
    ['those 15% above it that fail, %', percent('bad commit fail', 'bad commits')],
    [
      '15% steps alerted within 3 builds at the right commit, %',
      percent('steps alerted', 'steps'),
      { atLeast: 90 },
    ],
    ['false alerts in 500 builds', 5 * percent('false alerts', 'builds'), { atMost: 1 }],
    ['creeps of 1% a commit that are alerted, %', percent('creeps alerted', 'creeps'), { atLeast: 100 }],
    ['commits until then', count('commits to alert a creep') / count('creeps alerted')],
    ['alerts for one creep', count('alerts of creeps') / count('creeps')],
    [
      'unchanged pull requests that fail during a creep, %',
      percent('in a creep fail', 'requests in a creep'),
    ],
    ['alerts that close themselves after a revert, %', percent('reverts closed', 'reverts')],
  ];
}
