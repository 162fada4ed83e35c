import assert from 'node:assert/strict';
import fc from 'fast-check';
import { pairUp } from '../../dist/services/gates/core/builds/matching.js';
import { describeMetric } from '../../dist/services/gates/core/metrics/table.js';
import { budgetAfter } from '../../dist/services/gates/core/rounds.js';
import {
  chanceOfHits,
  corrected,
  interval95,
  pValue,
  welch,
} from '../../dist/services/gates/core/verdict/inference.js';
import { verdictOf } from '../../dist/services/gates/core/verdict/verdict.js';
import { judge } from '../support/simulation.js';
import t from '../support/tap.js';

const SEEDED = { seed: 6, numRuns: 300 };
const sample = fc.array(fc.integer({ min: 100, max: 300 }), { minLength: 3, maxLength: 15 });
const holds = (t, ...args) => t.doesNotThrow(() => fc.assert(fc.property(...args), SEEDED));
const isClose = (a, b) => Math.abs(a - b) < 1e-6;

async function verdictFor(before, after, isPaired) {
  const iterations = (values) => values.map((value, index) => ({ index, metrics: { someMs: value } }));
  return verdictOf(await judge(['someMs'], [iterations(before)], iterations(after), { isPaired }));
}

t.test('an estimate mirrors, shifts and agrees with its interval', async (t) => {
  holds(t, sample, sample, fc.integer({ min: -50, max: 50 }), (a, b, shift) => {
    const estimate = welch(a, b);
    const [low, high] = interval95(estimate);
    assert(isClose(estimate.delta, -welch(b, a).delta) && isClose(pValue(estimate), pValue(welch(b, a))));
    assert(
      isClose(
        welch(
          a,
          b.map((value) => value + shift),
        ).delta,
        estimate.delta + shift,
      ),
    );
    assert.equal(pValue(estimate) < 0.05, low > 0 || high < 0);
  });
});

t.test(
  'a build never fails against itself, and a slower one never passes where a faster one failed',
  async (t) => {
    const property = fc.asyncProperty(sample, sample, fc.boolean(), async (a, b, isPaired) => {
      assert.notEqual(await verdictFor(a, a, isPaired), 'fail');
      const slower = b.map((value) => value + 10);
      if ((await verdictFor(a, b, isPaired)) === 'fail')
        assert.equal(await verdictFor(a, slower, isPaired), 'fail');
    });
    await t.resolves(fc.assert(property, SEEDED));
  },
);

t.test('published results', async (t) => {
  // R's t.test on Student's sleep data.
  const sleep = welch(
    [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
    [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
  );
  t.strictSame(
    [pValue(sleep).toFixed(5), ...interval95(sleep).map((bound) => bound.toFixed(4))],
    ['0.07939', '-0.2055', '3.3655'],
  );
  // Fisher's tea tasting: three or more of four cups right is 17 chances in 70.
  t.ok(isClose(chanceOfHits(3, 4, 1, 4), 17 / 70));
});

t.test("Benjamini and Hochberg's correction", async (t) => {
  t.strictSame(
    corrected([0.01, 0.04, 0.03, 0.005]).map((p) => p.toFixed(3)),
    ['0.020', '0.040', '0.040', '0.020'],
  );
  holds(t, fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (ps) =>
    corrected(ps).every((p, index) => p >= ps[index] && p <= Math.min(1, ps[index] * ps.length)),
  );
});

t.test('the looks of an A/B run spend one error budget between them', async (t) => {
  holds(t, fc.integer({ min: 2, max: 99 }), (limit) => {
    const shares = Array.from({ length: limit }, (_, index) => budgetAfter(index + 1, limit) ?? 0);
    assert(
      isClose(
        shares.reduce((a, b) => a + b),
        1,
      ),
    );
  });
});

t.test('benchmarks pair with their namesakes only, and each once', async (t) => {
  const name = fc.tuple(
    fc.constantFrom('a', 'b'),
    fc.constantFrom('Grid.x[1, 11]', 'Grid.x[11, 1]', 'Grid.X', 'List.x'),
  );
  const side = fc
    .uniqueArray(name, { selector: String })
    .map((names) => names.map(([where, name]) => ({ name, fullName: `${where}.${name}` })));
  holds(t, side, side, (left, right) => {
    const pairs = pairUp(left, right);
    assert.equal(pairs.length, new Set([...left, ...right].map(({ fullName }) => fullName)).size);
    assert(pairs.every(([a, b]) => !a || !b || a.fullName === b.fullName));
  });
});

t.test("what AndroidX's metrics mean", async (t) => {
  const EXPECTED = {
    batteryStartMah: 'neutral mAh',
    batteryDiffMah: 'lower_is_better mAh',
    gfxFrameTotalCount: 'neutral count',
    frameCount_remote: 'neutral count',
    gfxFrameJankPercent: 'lower_is_better %',
    memoryRssAnonMaxKb: 'lower_is_better KiB',
    majorPageFaults: 'lower_is_better count',
    energyCategoryCpuUws: 'lower_is_better µWs',
    timeNs: 'lower_is_better ns',
    'scrolling.avg_fps': 'higher_is_better fps',
    'pacing.avg_fps': 'higher_is_better fps',
    'pacing.target_fps': 'neutral fps',
    'pacing.long_frame_pct': 'lower_is_better %',
  };
  const meaningOf = ({ direction, unit }) => `${direction} ${unit}`;
  t.strictSame(
    Object.fromEntries(Object.keys(EXPECTED).map((key) => [key, meaningOf(describeMetric(key))])),
    EXPECTED,
  );
});
