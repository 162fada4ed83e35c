// Every built-in Skill on every trace, on the engine alone.
import { join } from 'node:path';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { requiredInputs } from '../../dist/services/analysis/skills/intent.js';
import { silentApp } from '../support/blocking-scenes.js';
import { untranslatedIn } from '../support/chinese.js';
import { sourcesIn } from '../support/data-sources.js';
import { sharedEngine, UNREADABLE } from '../support/engine.js';
import { listData, readData, realData } from '../support/real-data.js';
import { faultsOf } from '../support/result-faults.js';
import { APP } from '../support/scenes.js';
import { query, skill } from '../support/skill-files.js';
import { appTrace, idleCallbacks, queueBuffers, REFRESH_MS, unityGame } from '../support/surface-scenes.js';
import t from '../support/tap.js';

const INPUTS = { section: 'Choreographer#doFrame%' };

const inFolder = (folder) => listData(folder).map((name) => join(folder, name));
const traceFiles = () => [
  ...['traces', 'perfetto-tests', 'perfetto-suite', 'cases']
    .flatMap(inFolder)
    .filter((name) => !name.endsWith('.tsv')),
  ...inFolder('macrobenchmark').filter((name) => /_iter\d+/.test(name)),
];

const engine = await sharedEngine();
const builtIn = engine.catalog.all().filter(({ steps }) => steps.length > 0);

async function faultsOn(traceId, { given = {}, skills = builtIn, catalog } = {}) {
  const has = await sourcesIn(engine, traceId);
  const faults = [];
  for (const one of skills) {
    const params = Object.fromEntries([
      ...requiredInputs(one).map((name) => [name, INPUTS[name]]),
      ...Object.entries(given).filter(([name]) => one.inputs?.some((input) => input.name === name)),
    ]);
    const result = await engine.run(one.name, traceId, params, catalog);
    const found = [...faultsOf(one, result, has), ...(catalog ? [] : untranslatedIn(result, engine.catalog))];
    faults.push(...found.map((fault) => `${one.name}: ${fault}`));
  }
  return faults;
}

t.test('each kind of fault is found, in a Skill that the checks have never heard of', async (t) => {
  const metric = (key, unit) => ({ key, label: key, unit, from: `totals.${key.split('.')[1]}` });
  const neverWarns = { id: 'slow', condition: 'false', severity: 'warning', diagnosis: 'It is slow.' };
  const catalog = new Catalog(
    skill('careless', {
      summary: 'All is well.',
      metrics: [metric('new.share', '%'), metric('new.stalls', 'count')],
      steps: [
        query('totals', 'SELECT 140 AS share, 0 AS stalls, -3 AS wait_ms'),
        { id: 'findings', type: 'diagnostic', rules: [neverWarns] },
      ],
    }),
  );
  const traceId = await engine.load(silentApp({ isSystemTraced: false }).build());
  t.strictSame(await faultsOn(traceId, { skills: [catalog.get('careless')], catalog }), [
    'careless: new.share cannot be 140',
    'careless: totals.wait_ms cannot be -3',
    'careless: new.stalls is 0, and the trace has no slices',
    'careless: an all-clear, and the trace has no slices',
  ]);
});

t.test('no Skill takes what was asked for to have been recorded', async (t) => {
  for (const isSystemTraced of [false, true]) {
    const traceId = await engine.load(silentApp({ isSystemTraced }).build());
    t.strictSame(
      [...(await faultsOn(traceId)), ...(await faultsOn(traceId, { given: { package: APP } }))],
      [],
    );
  }
});

t.test(
  'every Skill gives possible figures on every trace, and says when it cannot answer',
  realData,
  async (t) => {
    const faults = [];
    for (const file of traceFiles()) {
      const loading = engine.load(readData(file));
      if (UNREADABLE.test(file)) await t.rejects(loading, { code: 'unreadable_trace' }, file);
      else faults.push(...(await faultsOn(await loading)).map((fault) => `${file}: ${fault}`));
    }
    t.strictSame(faults, []);
  },
);

t.test('the same holds for games, Flutter and callbacks that draw nothing', async (t) => {
  const beside = (thread, gap) =>
    appTrace((app) => {
      idleCallbacks(app, 60);
      queueBuffers(app.thread(thread), Array(30).fill(gap));
    });
  const traces = {
    game: beside('UnityMain', 2 * REFRESH_MS),
    flutter: beside('1.gpu', REFRESH_MS),
    stuttering: unityGame([REFRESH_MS, REFRESH_MS, 120, REFRESH_MS, 80, REFRESH_MS]),
    idle: appTrace((app, trace) => {
      idleCallbacks(trace.process('com.idle'), 90);
      app.frame({ start: 10, ui: 30, draw: 2 });
    }),
  };
  for (const [name, content] of Object.entries(traces))
    t.strictSame(await faultsOn(await engine.load(content)), [], name);
});
