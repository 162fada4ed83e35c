import fc from 'fast-check';
import { aggregate, batchAnswer } from '../../dist/services/batches/core/index.js';
import { modesOf } from '../../dist/services/batches/core/modes.js';
import { benchmarkParams } from '../../dist/services/gates/core/index.js';
import { falseClusters, foundClusters, SHAPES } from '../support/batch-rates.js';
import { randomSource } from '../support/simulation.js';
import t from '../support/tap.js';

const SEEDED = { seed: 21, numRuns: 100 };
const around = (level, count) => Array.from({ length: count }, (_, index) => level + index / count);
const sizesOf = (...given) => modesOf(...given).map(({ length }) => length);
const lumps = fc
  .array(fc.tuple(fc.integer({ min: 0, max: 2000 }), fc.array(fc.nat(40), { maxLength: 25, size: 'max' })), {
    maxLength: 4,
  })
  .map((parts) => parts.flatMap(([level, offsets]) => offsets.map((offset) => level + offset)));

function resultsOf(values, tagsOf = () => ({}), groupBy = undefined) {
  const perTrace = values.map((value, ordinal) => ({
    ordinal,
    input: { ordinal, tags: tagsOf(ordinal) },
    status: 'completed',
    metrics: [{ key: 'startup.total_ms', label: 'Launch', unit: 'ms', value }],
    diagnostics: [],
  }));
  return { perTrace, aggregate: aggregate(perTrace, values.length, groupBy) };
}

t.test('one mode is seldom taken for two, and two that are far apart are found', async (t) => {
  for (const shape of Object.keys(SHAPES))
    for (const size of [6, 20, 100]) t.ok(falseClusters(shape, size, 150, 7) <= 4, `${shape}, ${size}`);
  t.ok(foundClusters({ apart: 10 }, 20, 100, 7) >= 90);
  t.ok(foundClusters({ apart: 10, share: 0.2 }, 100, 100, 7) >= 90);
});

t.test('modes', async (t) => {
  t.strictSame(sizesOf([...around(900, 8), ...around(200, 12), ...around(500, 10)]), [12, 10, 8]);
  t.strictSame(sizesOf([...around(200, 20), 900]), [21], 'an outlier is no cluster');
  t.strictSame(sizesOf([...around(200, 10), ...around(206, 10)]), [20], 'nor is a difference of 3%');
  t.strictSame(sizesOf([...around(2, 10), ...around(8, 10)], 10), [20], 'nor one below the floor');
  const twice = (low, high) => [...Array(10).fill(low), ...Array(10).fill(high)];
  t.strictSame([sizesOf(twice(60, 120)), sizesOf(twice(0, 1)), sizesOf(twice(5, 5))], [[10, 10], [20], [20]]);
});

t.test('modes share out the values, whatever their order and unit', async (t) => {
  fc.assert(
    fc.property(lumps, fc.nat(), (values, seed) => {
      const modes = modesOf(values);
      t.strictSame(
        modes.flat(),
        values.toSorted((a, b) => a - b),
      );
      t.ok(modes.slice(1).every(([lowest], index) => lowest > modes[index].at(-1)));
      t.strictSame(modesOf(randomSource(seed).shuffled(values)), modes);
      if (new Set(values).size > 2)
        t.strictSame(sizesOf(values.map((value) => value * 1024)), sizesOf(values));
    }),
    SEEDED,
  );
});

t.test('a tag is named only if it tells the clusters apart', async (t) => {
  const values = [...around(200, 10), ...around(400, 10)];
  const idle = (at) => ({ user: `u${at}`, day: `${at % 2}`, app: 'shop' });
  t.equal(
    batchAnswer(resultsOf(values, idle)),
    'Launch falls into 2 clusters. Their medians are 200.5 ms in 10 traces and 400.5 ms in 10 traces. No tag, folder or device explains them.',
  );
  const version = (at) => (at === 0 || at >= 10 ? '4.2' : at % 2 ? '4.0' : '4.1');
  t.match(
    batchAnswer(resultsOf(values, (at) => ({ ...idle(at), version: version(at) }))),
    /clusters, by version\. .*10 traces \(4\.0, 4\.1\) and .*10 traces \(4\.2\)\.$/,
  );
  t.match(
    batchAnswer(resultsOf(values, (at) => (at < 10 ? {} : { constructor: 'on' }))),
    /by constructor\. .*\(not set\).*\(on\)/,
  );
  t.match(
    batchAnswer(resultsOf(values, idle, ['app'])),
    'Launch by app: median 200.5 ms or 400.5 ms for shop (20 traces).',
    'a group has clusters of its own',
  );
});

t.test('groups share out the traces, and the answer does not depend on their order', async (t) => {
  const tags = fc.dictionary(fc.constantFrom('a', 'b'), fc.constantFrom('1', '01', '10', 'null', 'x, y'));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(3), tags), { minLength: 1 }),
      fc.subarray(['a', 'b'], { minLength: 1 }),
      (traces, keys) => {
        const [results, reversed] = [traces, traces.toReversed()].map((own) =>
          resultsOf(
            own.map(([value]) => value),
            (at) => own[at][1],
            keys,
          ),
        );
        const { groups } = results.aggregate;
        t.strictSame(
          groups.flatMap(({ ordinals }) => ordinals).sort((a, b) => a - b),
          [...traces.keys()],
        );
        for (const group of groups)
          t.ok(
            group.ordinals.every((at) =>
              keys.every((key) => (traces[at][1][key] ?? null) === group.tags[key]),
            ),
          );
        t.equal(batchAnswer(reversed), batchAnswer(results));
      },
    ),
    SEEDED,
  );
});

t.test("a benchmark's parameters are read from its name", async (t) => {
  t.strictSame(benchmarkParams('A_b[mode=COLD,compilation=Partial[baselineProfile=Require,iterations=0]]'), [
    ['mode', 'COLD'],
    ['compilation', 'Partial[baselineProfile=Require,iterations=0]'],
  ]);
  t.strictSame(['A.b', 'A.b[0]', 'A.b[a=1', ']]),a=1'].flatMap(benchmarkParams), []);
  const word = fc.stringMatching(/^\w{1,8}$/);
  const value = fc.oneof(
    word,
    fc.tuple(word, word, word).map(([a, b, c]) => `${a}(${b}=1,${c})`),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(word, value)), fc.constantFrom(',', ', '), (params, comma) => {
      t.strictSame(benchmarkParams(`A.b[${params.map((pair) => pair.join('=')).join(comma)}]`), params);
    }),
    SEEDED,
  );
});
