// Gates on drawn or shuffled values, through the gate's own code. Results are the percentage that ends in each verdict.
import { describeMetric } from '../../dist/services/gates/core/metrics/table.js';
import { budgetAfter, isSettled } from '../../dist/services/gates/core/rounds.js';
import { branchLevel } from '../../dist/services/gates/core/verdict/branch-level.js';
import { valuesOf } from '../../dist/services/gates/core/verdict/samples.js';
import { judgeAll, verdictOf } from '../../dist/services/gates/core/verdict/verdict.js';

export const LAUNCH_KEYS = ['startup.first_frame_ms', 'startup.fully_drawn_ms'];

/** Seeded draws, by mulberry32 and Box and Muller's transform. */
export function randomSource(seed) {
  const uniform = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  /** One iteration in ten is hit by a further delay that averages four standard deviations. */
  const heavyTailed = () => normal() + (uniform() < 0.1 ? -4 * Math.log(1 - uniform()) : 0);
  function poisson(mean) {
    let count = 0;
    for (let product = uniform(); product > Math.exp(-mean); product *= uniform()) count++;
    return count;
  }
  const shuffled = (items) =>
    items
      .map((item) => [uniform(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { uniform, normal, heavyTailed, poisson, shuffled };
}

const historyOf = (builds) => ({
  branch: 'main',
  isOwnBranch: false,
  openLosses: new Map(),
  commits: builds.map((iterations, index) => ({
    commit: `${index}`,
    isAccepted: false,
    runs: [{ buildId: `${index}`, benchmark: { iterations } }],
  })),
});

/** Judges the metrics `keys` by default, or by `rule`. `baseline` is a list of builds, and a build of iterations. */
export function judge(keys, baseline, candidate, { isPaired = false, rule = {}, budget } = {}) {
  const sides = { baseline, candidate, isPaired };
  const questions = keys.map((key) => {
    const info = describeMetric(key);
    const branch =
      baseline.length > 1 ? branchLevel(historyOf(baseline), key, info, valuesOf(candidate, key)) : undefined;
    return { sides, branch, key, info, rule };
  });
  return judgeAll(questions, budget);
}

/** `decide` gives one trial's judged metrics. */
export async function rates(trials, decide, seed = 20) {
  const random = randomSource(seed);
  const counts = { pass: 0, fail: 0, inconclusive: 0 };
  for (let trial = 0; trial < trials; trial++) counts[verdictOf(await decide(random))]++;
  return Object.fromEntries(
    Object.entries(counts).map(([verdict, count]) => [verdict, (100 * count) / trials]),
  );
}

/**
 * One run on a device. The metrics are independent, and only the first is slowed. `noise` is between iterations and
 * `sessionNoise` between sessions, both as shares of the mean.
 */
export function drawSession(random, scenario, slowdown = 0, session = undefined) {
  const {
    keys = LAUNCH_KEYS,
    iterations = 10,
    noise = 0.05,
    sessionNoise = 0.02,
    shape = 'normal',
  } = scenario;
  const offsets = keys.map(() => sessionNoise * random.normal());
  const draw = (at) => 400 * (1 + (at ? 0 : slowdown)) * (1 + offsets[at] + noise * random[shape]());
  return Array.from({ length: iterations }, (_, index) => ({
    index,
    session,
    metrics: Object.fromEntries(keys.map((key, at) => [key, draw(at)])),
  }));
}

/** Two folders of `sessions` sessions each or, with `baselineBuilds`, a build against a branch. */
export function simulate({ trials, seed, slowdown = 0, sessions = 1, baselineBuilds = 1, ...scenario }) {
  const build = (random, slower) =>
    Array.from({ length: sessions }, (_, session) => drawSession(random, scenario, slower, session)).flat();
  const decide = (random) =>
    judge(
      scenario.keys ?? LAUNCH_KEYS,
      Array.from({ length: baselineBuilds }, () => build(random, 0)),
      build(random, slowdown),
    );
  return rates(trials, decide, seed);
}

/** `tracehound ab`: each run is a session of its own. Also gives the mean number of rounds. */
export async function simulateRounds({ trials, seed, slowdown = 0, limit = 10, ...scenario }) {
  let rounds = 0;
  async function decide(random) {
    const [baseline, candidate] = [[], []];
    for (let round = 1; ; round++) {
      rounds++;
      baseline.push(...drawSession(random, scenario, 0, round));
      candidate.push(...drawSession(random, scenario, slowdown, round));
      const budget = budgetAfter(round, limit);
      if (budget === undefined) continue;
      const metrics = await judge(scenario.keys ?? LAUNCH_KEYS, [baseline], candidate, {
        isPaired: true,
        budget,
      });
      if (round === limit || isSettled(metrics)) return metrics;
    }
  }
  return { ...(await rates(trials, decide, seed)), rounds: rounds / trials };
}
