import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  changePoints,
  corrected,
  interval95,
  pValue,
  unpaired,
} from '../dist/services/analysis/gate/inference.js';
import { judgeAll, verdictOf } from '../dist/services/analysis/gate/verdict.js';
import { randomSource, simulate } from './support/simulation.js';
import t from './support/tap.js';

const SEEDED = { seed: 6, numRuns: 300 };
const sample = fc.array(fc.integer({ min: 100, max: 300 }), { minLength: 3, maxLength: 15 });
const holds = (t, ...args) => t.doesNotThrow(() => fc.assert(fc.property(...args), SEEDED));
const isClose = (a, b) => Math.abs(a - b) < 1e-6;

function verdictFor(before, after, isPaired) {
  const iterations = (values) => values.map((value, index) => ({ index, metrics: { someMs: value } }));
  const sides = { baseline: [[iterations(before)]], candidate: iterations(after), isPaired };
  return verdictOf(judgeAll([{ sides, key: 'someMs', rule: {} }]));
}

t.test('an estimate mirrors, shifts and agrees with its interval', async (t) => {
  holds(t, sample, sample, fc.integer({ min: -50, max: 50 }), (a, b, shift) => {
    const estimate = unpaired(a, b);
    const [low, high] = interval95(estimate);
    assert(
      isClose(estimate.delta, -unpaired(b, a).delta) && isClose(pValue(estimate), pValue(unpaired(b, a))),
    );
    assert(
      isClose(
        unpaired(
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
    holds(t, sample, sample, fc.boolean(), (a, b, isPaired) => {
      assert.notEqual(verdictFor(a, a, isPaired), 'fail');
      if (verdictFor(a, b, isPaired) === 'fail')
        assert.equal(
          verdictFor(
            a,
            b.map((value) => value + 10),
            isPaired,
          ),
          'fail',
        );
    });
  },
);

t.test("Holm's correction", async (t) => {
  t.same(corrected([0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
  holds(t, fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (ps) =>
    corrected(ps).every((p, index) => p >= ps[index] && p <= Math.min(1, ps[index] * ps.length)),
  );
});

t.test('change points are found where they were put, and not in noise or at a spike', async (t) => {
  const isLarge = (delta, level) => Math.abs(delta) >= 0.03 * level;
  holds(
    t,
    fc.integer(),
    fc.integer({ min: 4, max: 15 }),
    fc.integer({ min: 4, max: 15 }),
    (seed, first, second) => {
      const { normal } = randomSource(seed);
      const run = (count, level) => Array.from({ length: count }, () => level + normal());
      assert.deepEqual(changePoints([...run(first, 200), ...run(second, 240), ...run(6, 300)], isLarge), [
        first,
        first + second,
      ]);
      assert.deepEqual(changePoints([...run(first, 200), 400, ...run(second, 200)], isLarge), []);
    },
  );
});

t.test('noise between sessions does not pass for a regression', async (t) => {
  // 11 ms between launches and 4 ms between sessions, on 200 ms.
  const noisy = { trials: 1500, noise: 0.055, buildNoise: 0.02 };
  const alarms = (scenario) => simulate({ ...noisy, ...scenario }).fail;
  t.ok(alarms({}) > 5, 'it does when one build stands against one');
  t.ok(alarms({ baselineBuilds: 20 }) <= 2.5, 'but not against the spread between builds');
  t.ok(alarms({ paired: true }) <= 2.5, 'or in pairs');
});
