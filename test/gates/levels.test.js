import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describeMetric } from '../../dist/services/gates/core/metrics/table.js';
import { levelsOf } from '../../dist/services/gates/core/verdict/levels.js';
import { randomSource } from '../support/simulation.js';
import t from '../support/tap.js';

const holds = (t, ...parts) =>
  t.doesNotThrow(() => fc.assert(fc.property(...parts), { seed: 11, numRuns: 60 }));
const length = fc.integer({ min: 2, max: 15 });
const commitsOf = (sessions) =>
  sessions.map((values, index) => ({
    commit: `${index}`,
    isAccepted: false,
    runs: [{ buildId: `${index}`, values }],
  }));
function launchLevels(seed, levels, noise = 0.005) {
  const { normal } = randomSource(seed);
  const session = (level) => Array.from({ length: 10 }, () => level * (1 + 0.01 * normal()));
  const sessions = levels.map((level) => session(level * (1 + noise * normal())));
  return levelsOf(commitsOf(sessions), describeMetric('startup.first_frame_ms'));
}
const lengthsOf = ({ stretches }) => stretches.map(({ points }) => points.length);

t.test('steps are found where they were put, and a spike stands alone', async (t) => {
  holds(t, fc.integer(), length, length, (seed, first, second) => {
    const run = (count, level) => Array(count).fill(level);
    const found = (...parts) => lengthsOf(launchLevels(seed, parts.flat()));
    assert.deepEqual(found(run(first, 200), run(second, 240), run(6, 300)), [first, second, 6]);
    assert.deepEqual(found(run(first, 200), 400, run(second, 200)), [first, 1, second]);
  });
});

t.test('the noise is the same with steps as without', async (t) => {
  holds(t, fc.integer(), fc.integer({ min: 3, max: 25 }), (seed, at) => {
    const deviation = (step) =>
      Math.sqrt(
        launchLevels(
          seed,
          Array.from({ length: 40 }, (_, index) => (index >= at && index < at + 9 ? step : 1) * 400),
          0.02,
        ).spread.total,
      );
    assert(deviation(1.3) < 1.15 * deviation(1));
  });
});

t.test('a creep is one stretch with its whole rise', async (t) => {
  const { stretches } = launchLevels(
    1,
    Array.from({ length: 21 }, (_, index) => 400 * 1.01 ** index),
  );
  t.equal(stretches.length, 1);
  t.ok(Math.abs(Math.exp(stretches[0].creep.height) - 1.01 ** 20) < 0.02, 'within four standard errors');
});

t.test('exact counts and values below zero have levels too', async (t) => {
  const lengths = (key, levels) =>
    lengthsOf(levelsOf(commitsOf(levels.map((level) => Array(5).fill(level))), describeMetric(key)));
  t.strictSame(lengths('allocationCount', [0, 0, 0, 3, 3]), [3, 2]);
  t.strictSame(lengths('scrolling.frame_overrun_p90_ms', [-6, -6, -6, -6, 4, 4]), [4, 2]);
  t.strictSame(lengths('startup.first_frame_ms', [400]), [1]);
});
