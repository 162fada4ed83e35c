import { judgeAll, verdictOf } from '../../dist/services/analysis/gate/verdict.js';

const KEYS = ['startup.first_frame_ms', 'startup.fully_drawn_ms'];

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
  return { uniform, normal, heavyTailed };
}

/**
 * The share of gates that end in each verdict. Two independent metrics are gated, and only the first is slowed.
 * `noise` is between iterations and `buildNoise` between builds, both as shares of the mean.
 */
export function simulate({
  trials,
  slowdown = 0,
  iterations = 10,
  noise = 0.05,
  buildNoise = 0,
  baselineBuilds = 1,
  shape = 'normal',
  paired = false,
}) {
  const random = randomSource(20);
  const counts = { pass: 0, fail: 0, inconclusive: 0 };
  const sessionOffsets = () => KEYS.map(() => buildNoise * random.normal());
  const build = (slower, offsets) =>
    Array.from({ length: iterations }, (_, index) => ({
      index,
      metrics: Object.fromEntries(
        KEYS.map((key, at) => [
          key,
          200 * (1 + (at ? 0 : slower)) * (1 + offsets[at] + noise * random[shape]()),
        ]),
      ),
    }));
  for (let trial = 0; trial < trials; trial++) {
    // Interleaved runs share one session on the device.
    const shared = paired ? sessionOffsets() : undefined;
    const baseline = [Array.from({ length: baselineBuilds }, () => build(0, shared ?? sessionOffsets()))];
    const sides = { baseline, candidate: build(slowdown, shared ?? sessionOffsets()), isPaired: paired };
    counts[verdictOf(judgeAll(KEYS.map((key) => ({ sides, key, rule: {} }))))]++;
  }
  return Object.fromEntries(
    Object.entries(counts).map(([verdict, count]) => [verdict, (100 * count) / trials]),
  );
}
