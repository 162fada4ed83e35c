// The gate on what real phones wrote, and on the kinds of output that users of similar tools reported.
import { join } from 'node:path';
import { localGate } from '../../dist/cli/gates/local-gate.js';
import { withLocalBuilds } from '../../dist/cli/gates/local-build.js';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { DATA_DIR, listData, realData } from '../support/real-data.js';
import t from '../support/tap.js';

const withGate = (work) =>
  withLocalBuilds(loadConfig(), new Catalog(), (builds) =>
    work(
      async (...paths) =>
        (
          await localGate(
            builds,
            paths.map((path) => join(DATA_DIR, path)),
            {},
          )
        ).gate,
    ),
  );

t.test('reported kinds of output', (t) =>
  withGate(async (gateOf) => {
    const EXPECTED = {
      'allocations-removed': ['pass', 1, /allocationCount is 3 lower/],
      'any-json-name': ['fail', 1, /initial display is \d+\.\d ms slower/],
      'count-from-zero': ['fail', 1, /diskReadCount is 0\.92 higher/],
      'frames-vanish': ['inconclusive', 1, /4 frames where the baseline has 100/],
      'fuller-battery': ['pass', 1, /in 1 gated metric/],
      'micro-allocations-tripled': ['fail', 1, /^allocationCount/],
      'micro-many-loops': ['pass', 1, /in 2 gated metrics/],
      'one-name-two-packages': ['pass', 2, /in 2 gated metrics/],
      'params-differ-by-punctuation': ['pass', 2, /in 2 gated metrics/],
      'smoother-subprocess': ['pass', 1, /faster/],
      'some-launches-slow': ['fail', 1, /1,[45]\d\d ms slower than usual in 5 of 25 iterations/],
    };
    t.strictSame(listData('reported/builds'), Object.keys(EXPECTED));
    for (const [name, [verdict, count, summary]] of Object.entries(EXPECTED)) {
      const gate = await gateOf(`reported/builds/${name}/before`, `reported/builds/${name}/after`);
      t.strictSame([gate.verdict, gate.benchmarks.length], [verdict, count], name);
      t.match(gate.summary, summary, name);
    }
  }),
);

t.test('published results', realData, (t) =>
  withGate(async (gateOf) => {
    const launches = `macrobenchmark/${listData('macrobenchmark').find((name) => name.endsWith('.json'))}`;
    for (const path of [
      launches,
      ...listData('benchmarks/measure').map((name) => `benchmarks/measure/${name}`),
    ])
      t.match(
        await gateOf(path, path),
        { verdict: 'pass', summary: /could have missed/ },
        `${path} against itself`,
      );
    for (const name of listData('benchmarks/other'))
      t.not((await gateOf(`benchmarks/other/${name}`, `benchmarks/other/${name}`)).verdict, 'fail', name);

    const verdicts = [];
    for (const date of ['12-02-2024', '08-07-2024', '24-09-2024', '09-07-2025']) {
      const paths = ['disabled', 'enabled'].map(
        (sdk) => `benchmarks/measure/startup-${date}-msr-${sdk}.json`,
      );
      verdicts.push((await gateOf(...paths)).verdict);
    }
    t.notOk(verdicts.includes('pass'), `launches without and with an SDK: ${verdicts}`);
    t.ok(verdicts.filter((verdict) => verdict === 'fail').length >= 3);
  }),
);
