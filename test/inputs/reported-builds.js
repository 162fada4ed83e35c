// Pairs of benchmark outputs, of kinds that users of similar tools saw misjudged.
import { benchmarkData } from '../support/gates.js';
import { randomSource } from '../support/simulation.js';

const SEED = 1;

const times = (count, value) => Array.from({ length: count }, (_, index) => value(index));
const steady = (count, value) => Array(count).fill(value);

/** One file that holds all the benchmarks of several. */
function inOneFile(outputs) {
  const [name] = Object.keys(outputs[0]);
  const reports = outputs.map((output) => JSON.parse(output[name]));
  const benchmarks = reports.flatMap((report) => report.benchmarks);
  return { [name]: JSON.stringify({ ...reports[0], benchmarks }) };
}

const renamed = (name, output) => ({ [name]: Object.values(output)[0] });

/** Microbenchmark times 50 runs and counts allocations in 5. Its `repeatIterations` is the inner loop's count. */
const microbenchmark = (noisy, { allocations, loops }) =>
  benchmarkData(
    { timeNs: noisy(50, { mean: 500, sd: 0.6 }), allocationCount: steady(5, allocations) },
    { name: 'parse', repeatIterations: loops, warmupIterations: 150_000 },
  );

const macrobenchmark = (metrics, options) =>
  benchmarkData(metrics, { repeatIterations: Object.values(metrics)[0].length, ...options });

const unchangedLaunches = (noisy, identities) =>
  inOneFile(
    identities.map((identity) =>
      macrobenchmark({ timeToInitialDisplayMs: noisy(10, { mean: 500, sd: 0.6 }) }, identity),
    ),
  );

/** Each makes the files of one side. `change(a, b)` is `a` before and `b` after; `noisy` draws normal values. */
const PAIRS = {
  /** An improvement to zero is not a measurement that vanished. */
  'allocations-removed': ({ change, noisy }) =>
    macrobenchmark(
      { timeNs: noisy(10, { mean: change(500, 400), sd: 0.6 }), allocationCount: steady(10, change(3, 0)) },
      { name: 'parse' },
    ),

  /** 20% slower, in files that are not called benchmarkData.json. */
  'any-json-name': ({ change, noisy }) =>
    renamed(
      change('main.json', 'pr.json'),
      macrobenchmark({ timeToInitialDisplayMs: noisy(10, { mean: change(400, 480), sd: 10 }) }),
    ),

  /** Never, and then in 11 iterations of 12. */
  'count-from-zero': ({ change }) =>
    macrobenchmark({ diskReadCount: change(steady(12, 0), steady(12, 1).with(2, 0)) }),

  /** The frames that are left look twice as good, but 100 have become 4. */
  'frames-vanish': ({ change, noisy }) =>
    macrobenchmark(
      {
        gfxFrameTotalCount: noisy(10, { mean: change(100, 4), sd: 0.6 }).map(Math.round),
        gfxFrameTime50thPercentileMs: steady(10, change(12, 6)),
        gfxFrameJankPercent: noisy(10, { mean: change(3, 1.5), sd: 0.03 }),
      },
      { name: 'scroll' },
    ),

  /** Each iteration drains 2 mAh, from a battery that began with more charge. */
  'fuller-battery'({ change }) {
    const chargeAt = (iteration) => change(3300, 3900) - 2 * iteration;
    return macrobenchmark(
      {
        batteryStartMah: times(10, chargeAt),
        batteryEndMah: times(10, (iteration) => chargeAt(iteration + 1)),
        batteryDiffMah: steady(10, 2),
      },
      { name: 'drain' },
    );
  },

  'micro-allocations-tripled': ({ change, noisy }) =>
    microbenchmark(noisy, { allocations: change(3, 9), loops: 1 }),

  /** Nothing changes, and 50 runs are not 20,000 iterations of which most went missing. */
  'micro-many-loops': ({ noisy }) => microbenchmark(noisy, { allocations: 3, loops: 20_000 }),

  'one-name-two-packages': ({ noisy }) =>
    unchangedLaunches(noisy, [
      { className: 'com.example.feed.StartupBenchmark' },
      { className: 'com.example.search.StartupBenchmark' },
    ]),

  'params-differ-by-punctuation': ({ noisy }) =>
    unchangedLaunches(noisy, [{ name: 'grid[1, 11]' }, { name: 'grid[11, 1]' }]),

  /** The frames of the process `:remote` take about half as long, and so there are more of them. */
  'smoother-subprocess'({ change, noisy }) {
    const counts = noisy(10, { mean: change(100, 120), sd: 0.6 }).map(Math.round);
    const frames = counts.map((count) => noisy(count, { mean: change(13, 7), sd: 0.8 }));
    return macrobenchmark(
      { frameCount_remote: counts },
      { name: 'scroll', sampled: { frameDurationCpuMs_remote: frames } },
    );
  },

  /** Every fifth launch of 25 takes 1.5 s longer, which hardly moves the median. */
  'some-launches-slow': ({ change, noisy }) =>
    macrobenchmark({
      timeToInitialDisplayMs: noisy(25, { mean: 400, sd: 6 }).map((ms, index) =>
        index % 5 === 3 ? ms + change(0, 1500) : ms,
      ),
    }),
};

/** Each file's content, by its path: the pair, then `before` or `after`, then its name. */
export function reportedBuildFiles() {
  const files = {};
  for (const [pair, build] of Object.entries(PAIRS)) {
    const { normal } = randomSource(SEED);
    const noisy = (count, { mean, sd }) => times(count, () => mean + sd * normal());
    for (const side of ['before', 'after']) {
      const change = (before, after) => (side === 'before' ? before : after);
      for (const [name, content] of Object.entries(build({ change, noisy })))
        files[`${pair}/${side}/${name}`] = content;
    }
  }
  return files;
}
