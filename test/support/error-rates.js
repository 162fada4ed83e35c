// The cases whose error rates the gate is held to. The benchmark prints them, and a test runs them with fewer trials.
import { readBenchmarkData } from '../../dist/services/gates/core/builds/benchmark-data.js';
import { withReported } from '../../dist/services/gates/core/builds/merge.js';
import { describeMetric } from '../../dist/services/gates/core/metrics/table.js';
import { listData, readData } from './real-data.js';
import { drawSession, judge, LAUNCH_KEYS, rates, simulate, simulateRounds } from './simulation.js';

const UNCHANGED = { fail: { atMost: 3 }, pass: { atLeast: 85 } };
const SLOWER = { fail: { atLeast: 90 }, pass: { atMost: 2 } };
const drawn = (scenario) => (trials, seed) => simulate({ ...scenario, trials, seed });
const inRounds = (scenario) => (trials, seed) => simulateRounds({ ...scenario, trials, seed });

/** Published runs are dealt into 10 and 10, each file equally often. `slow` changes the candidate's copy of a file. */
const shuffledFrom =
  (pattern, slow = (benchmark) => benchmark) =>
  (trials, seed) => {
    const read = (name, data) => {
      const [report] = readBenchmarkData(name, JSON.stringify(data)).benchmarks;
      return withReported({ name, iterations: [], reportedMetrics: [], warnings: [] }, report);
    };
    const files = listData('benchmarks/measure')
      .filter((name) => pattern.test(name))
      .map((name) => {
        const data = JSON.parse(readData(`benchmarks/measure/${name}`));
        const before = read(name, data);
        data.benchmarks.forEach(slow);
        const keys = before.reportedMetrics.filter((key) => describeMetric(key).direction !== 'neutral');
        return { keys, before: before.iterations, after: read(name, data).iterations };
      });
    let turn = 0;
    function decide({ shuffled }) {
      const { keys, before, after } = files[turn++ % files.length];
      const order = shuffled([...before.keys()]);
      const deal = (iterations, from) => order.slice(from, from + 10).map((index) => iterations[index]);
      return judge(keys, [deal(before, 0)], deal(after, 10));
    }
    return rates(trials, decide, seed);
  };

const slowerLaunches = ({ metrics: { timeToInitialDisplayMs: metric } }) =>
  (metric.runs = metric.runs.map((ms) => 1.1 * ms));

/** Only the frames' CPU time grows. Their overruns, which would grow too, give the gate no help. */
const slowerFrames = ({ sampledMetrics: { frameDurationCpuMs: metric } }) =>
  (metric.runs = metric.runs.map((frames) => frames.map((ms) => 1.5 * ms)));

const jankCounts = (means) => (trials, seed) => {
  const keys = means.map((_, index) => `jank${index}Count`);
  const build = ({ poisson }) =>
    Array.from({ length: 5 }, (_, index) => ({
      index,
      metrics: Object.fromEntries(keys.map((key, at) => [key, poisson(means[at])])),
    }));
  return rates(trials, (random) => judge(keys, [build(random)], build(random)), seed);
};

function someLaunchesSlow(trials, seed) {
  function decide(random) {
    const [baseline, candidate] = [0, 1].map(() => drawSession(random, { iterations: 30 }));
    for (const { metrics } of random.shuffled(candidate).slice(0, 6)) metrics[LAUNCH_KEYS[0]] += 1000;
    return judge(LAUNCH_KEYS, [baseline], candidate);
  }
  return rates(trials, decide, seed);
}

const thirty = (keyOf) => Array.from({ length: 30 }, (_, index) => keyOf(index));

/** Each is a name, a function from a number of trials and a seed to the rates, and any targets. */
export const SIMULATED = [
  ...[0.02, 0.05].flatMap((noise) =>
    [10, 30].flatMap((iterations) => {
      const name = `${iterations} iterations, ${100 * noise}% noise`;
      return [
        [`${name}, unchanged`, drawn({ noise, iterations }), UNCHANGED],
        [`${name}, 15% slower`, drawn({ noise, iterations, slowdown: 0.15 }), SLOWER],
      ];
    }),
  ),
  [
    '30 metrics, 5 iterations, unchanged',
    drawn({ keys: thirty((index) => `section${index}SumMs`), iterations: 5 }),
    { pass: { atLeast: 75 } },
  ],
  [
    '30 leading metrics, 5 iterations, unchanged',
    drawn({ keys: thirty((index) => `frameDurationCpuMs_${index}.P50`), iterations: 5 }),
    { pass: { atLeast: 75 } },
  ],
  ['Poisson jank counts, 5 iterations, unchanged', jankCounts([0.3, 1, 3, 10]), { pass: { atLeast: 75 } }],
  ['A fifth of 30 launches a second slower', someLaunchesSlow, { fail: { atLeast: 95 } }],
  ['ab, unchanged', inRounds({}), { fail: { atMost: 2 } }],
  ['ab, 10% slower', inRounds({ slowdown: 0.1 }), { fail: { atLeast: 90 } }],
];

export const SHUFFLED = [
  ["A real phone's launches, unchanged", shuffledFrom(/^startup/), { pass: { atLeast: 98 } }],
  [
    "A real phone's launches, 10% slower",
    shuffledFrom(/^startup/, slowerLaunches),
    { fail: { atLeast: 95 } },
  ],
  ["A real phone's frames, unchanged", shuffledFrom(/-click-/), { pass: { atLeast: 90 } }],
  ["A real phone's frames, 50% slower", shuffledFrom(/-click-/, slowerFrames), { fail: { atLeast: 95 } }],
];

const SUITE = Array.from({ length: 40 }, (_, index) => `frameDurationCpuMs_${index}.P50`);

/** Where the gate's limits lie. These have no targets. */
export const EDGES = [
  ['10 iterations, 5% noise, 10% slower', drawn({ slowdown: 0.1 })],
  ['5 iterations, 15% slower', drawn({ iterations: 5, slowdown: 0.15 })],
  ['A suite of 20 benchmarks, unchanged', drawn({ keys: SUITE })],
  ['A suite of 20 benchmarks, one metric 15% slower', drawn({ keys: SUITE, slowdown: 0.15 })],
  ['Heavy tails, unchanged', drawn({ shape: 'heavyTailed' })],
  ['Heavy tails, 15% slower', drawn({ shape: 'heavyTailed', slowdown: 0.15 })],
  ['A branch of 20 builds, unchanged', drawn({ baselineBuilds: 20 })],
  ['A branch of 20 builds, 10% slower', drawn({ baselineBuilds: 20, slowdown: 0.1 })],
  ['3 sessions a side, unchanged', drawn({ sessions: 3 })],
  ['3 sessions a side, 10% slower', drawn({ sessions: 3, slowdown: 0.1 })],
  ['5% between sessions, unchanged', drawn({ sessionNoise: 0.05 })],
  ['5% between sessions, 3 sessions a side, unchanged', drawn({ sessionNoise: 0.05, sessions: 3 })],
  [
    '5% between sessions, a branch of 20 builds, unchanged',
    drawn({ sessionNoise: 0.05, baselineBuilds: 20 }),
  ],
  ['5% between sessions, ab, unchanged', inRounds({ sessionNoise: 0.05 })],
  ['ab with 3 iterations a run, unchanged', inRounds({ iterations: 3 })],
  ['ab with 3 iterations a run, 10% slower', inRounds({ iterations: 3, slowdown: 0.1 })],
];
