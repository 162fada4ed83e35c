import fc from 'fast-check';
import { aggregate, explainSlowTail } from '../../dist/services/batches/core/index.js';
import { chooseSides } from '../../dist/services/batches/core/slow-side.js';
import { drawnTails, entriesOf } from '../support/batch-rates.js';
import { sharedEngine } from '../support/engine.js';
import { noisyLaunch, noisyScroll } from '../support/planted.js';
import { macrobenchmarkIterations, realData } from '../support/real-data.js';
import t from '../support/tap.js';

const { analyser, loadAll } = await sharedEngine();
const poolOf = async (contents, skillId) => entriesOf(analyser, await loadAll(contents), skillId);
const launches = (first, count, extra) =>
  poolOf(Array.from({ length: count }, (_, index) => noisyLaunch(first + index, extra)));
const namedIn = (tails) =>
  tails.flatMap(({ causes, slowerAlike }) => [...causes, ...(slowerAlike ? [slowerAlike] : [])]);
const unchanged = await launches(1, 20);

t.test('the slowest of unchanged launches have no cause', async (t) => {
  for (const size of [10, 18])
    t.strictSame(namedIn(await drawnTails(analyser, [[unchanged, size]], 10, 1)), []);
});

t.test('nor do the slowest real launches of one build', realData, async (t) => {
  const contents = macrobenchmarkIterations().map(({ content }) => content);
  for (const first of [0, 10])
    t.strictSame(
      namedIn([await explainSlowTail(await poolOf(contents.slice(first, first + 10)), {}, analyser)]),
      [],
    );
});

t.test('slow launches with two different causes have both named', async (t) => {
  const draws = [
    [unchanged, 20],
    [await launches(31, 2, { cpu: 45 }), 2],
    [await launches(41, 2, { io: 30 }), 2],
  ];
  const [tail] = await drawnTails(analyser, draws, 1, 1);
  t.hasStrict(tail, {
    basis: 'outliers',
    causes: [
      { slice: 'Analytics.init #', state: 'running', iterations: 2 },
      { slice: 'Settings.load', state: 'io', iterations: 2 },
    ],
  });
  t.equal(tail.causes.length, 2);
  t.equal(
    await explainSlowTail(unchanged, { startup_id: 2 }, analyser),
    undefined,
    'a profile is of the first launch',
  );
});

t.test('slow scrolls are explained by their frames', async (t) => {
  const scrolls = Array.from({ length: 15 }, (_, index) =>
    noisyScroll(index + 1, { list: index < 2 ? 25 : 0 }, 40),
  );
  t.hasStrict(await explainSlowTail(await poolOf(scrolls, 'scrolling_analysis'), {}, analyser), {
    slow: { count: 2 },
    causes: [{ slice: 'RV OnBindView' }],
  });
});

t.test(
  'at most half of the traces are profiled, and each slow one is worse than each usual one',
  async (t) => {
    const values = fc.array(fc.oneof(fc.nat(20), fc.nat(2000)), { maxLength: 120, size: 'max' });
    const metric = fc.constantFrom(
      ['startup.total_ms', 'lower_is_better', 1],
      ['scrolling.avg_fps', 'higher_is_better', -1],
    );
    fc.assert(
      fc.property(values, metric, (all, [key, direction, sign]) => {
        const entries = all.map((value, ordinal) => ({
          ordinal,
          input: {},
          metrics: [{ key, direction, value }],
          diagnostics: [],
        }));
        const [usual = [], slow = []] =
          chooseSides(entries, aggregate(entries, all.length).metrics)?.profiled ?? [];
        const ordinals = [...usual, ...slow].map(({ ordinal }) => ordinal);
        t.ok(ordinals.length <= Math.min(24, all.length / 2) && new Set(ordinals).size === ordinals.length);
        t.ok(slow.every((one) => usual.every((other) => sign * (one.value - other.value) > 0)));
      }),
      { seed: 21, numRuns: 100 },
    );
  },
);
