import { runGate } from './support/gates.js';
import { noisyLaunch, noisyScroll } from './support/planted.js';
import { isQuick, sampled, slow } from './support/quick.js';
import { macrobenchmarkIterations, realData } from './support/real-data.js';
import { uploadAll } from './support/runs.js';
import { startServer } from './support/server.js';
import { shiftAfter } from './support/shift.js';
import t from './support/tap.js';

const server = await startServer(t);
const SEEDS = [1, 2, 3, 4, 5];
const sideOf = async (make) => ({ traceIds: await uploadAll(server, SEEDS.map(make)) });

/** The first cause must be the planted one, and its size within a quarter of what was planted. */
function isFound(t, gate, metricKey, expected, ms, name) {
  const first = gate.benchmarks[0].causes.find((cause) => cause.metricKey === metricKey);
  t.has(first, expected, name);
  t.ok(Math.abs(first?.deltaMs - ms) <= ms / 4, `${name}: ${first?.deltaMs} ms for ${ms}`);
}

t.test('regressions planted in built launches', slow, async (t) => {
  const main = { thread: 'main' };
  const PLANTS = {
    cpu: { ...main, slice: 'Analytics.init #', state: 'running' },
    dex: { ...main, slice: 'Open /data/app/com.example.shop/base.apk', state: 'running' },
    binder: { ...main, slice: 'binder transaction', state: 'sleeping', blockedOn: 'system_server' },
    io: { ...main, slice: 'Settings.load', state: 'io' },
    gc: { ...main, slice: 'GC: Wait For Completion Alloc', state: 'sleeping' },
    preemption: { ...main, slice: 'inflate', state: 'runnable' },
    lock: {
      thread: 'pool-#-thread-#',
      slice: 'parseConfig',
      state: 'running',
      blockedOn: 'a lock held by pool-#-thread-#',
    },
    render: { thread: 'RenderThread', slice: 'DrawFrames #', state: 'running' },
  };
  const baseline = await sideOf((seed) => noisyLaunch(seed));
  let offset = 0;
  for (const [step, expected] of Object.entries(PLANTS)) {
    for (const ms of [15, 40]) {
      offset += 10;
      // The larger change on a thread that nobody waits for must never come first.
      const candidate = await sideOf((seed) => noisyLaunch(offset + seed, { [step]: ms, unrelated: 60 }));
      const gate = await runGate(server, { baseline, candidate });
      isFound(t, gate, 'startup.first_frame_ms', expected, ms, step);
      t.notOk(gate.benchmarks[0].causes.some(({ slice }) => slice === 'syncCatalogue'));
    }
  }
  const harmless = await runGate(server, {
    baseline,
    candidate: await sideOf((seed) => noisyLaunch(seed, { unrelated: 60 })),
  });
  t.has(harmless, { verdict: 'pass' }, 'by itself it is no regression');
});

t.test('regressions planted in a list', async (t) => {
  const PLANTS = {
    list: { slice: 'RV OnBindView', state: 'running', thread: 'main' },
    listBinder: {
      slice: 'binder transaction',
      within: 'RV OnBindView',
      state: 'sleeping',
      blockedOn: 'system_server',
    },
  };
  const baseline = await sideOf((seed) => noisyScroll(seed));
  for (const [step, expected] of Object.entries(PLANTS)) {
    for (const ms of isQuick ? [6] : [6, 25]) {
      const gate = await runGate(server, {
        baseline,
        candidate: await sideOf((seed) => noisyScroll(ms * 10 + seed, { [step]: ms })),
      });
      t.equal(gate.verdict, 'fail');
      isFound(t, gate, 'scrolling.frame_cpu_p95_ms', expected, ms, step);
    }
  }
});

t.test('regressions planted in real traces', realData, async (t) => {
  const PLANTS = [
    ['Compose:recompose', 'main'],
    ['traversal', 'main'],
    ['activityStart', 'main'],
    ['activityResume', 'main'],
    ['bindApplication', 'main'],
    ['Record View#draw()', 'main'],
    ['performCreate:com.example.android.wearable.composeadvanced.presentation.MainActivity', 'main'],
    ['ActivityThreadMain', 'main'],
    ['makeApplication', 'main'],
    ['Creating EGLContext', 'RenderThread'],
    ['flush commands', 'RenderThread'],
    ['binder transaction', 'main', 'S'],
  ];
  const MS = 40;
  const contents = macrobenchmarkIterations()
    .slice(10)
    .map(({ content }) => content);
  const [even, odd] = [0, 1].map((parity) => contents.filter((_, index) => index % 2 === parity));
  const [baselineIds, originals] = [await uploadAll(server, even), await uploadAll(server, odd)];

  // The middle of the slice's longest stretch in that state with no child slice, before the first draw ends.
  const instantIn = (slice, thread, state) => `
    INCLUDE PERFETTO MODULE slices.with_context;
    WITH app AS MATERIALIZED (SELECT * FROM thread_slice WHERE process_name GLOB '*.composeadvanced'),
      edges AS (
        SELECT s.id, s.utid, s.ts AS start, s.ts + s.dur AS stop FROM app AS s
        WHERE name = '${slice}' AND ${thread === 'main' ? 'is_main_thread' : `thread_name = '${thread}'`}
          AND ts < (SELECT min(ts + dur) FROM app WHERE name GLOB 'DrawFrame*')
      ),
      gaps AS MATERIALIZED (
        SELECT utid, ts AS start, coalesce((SELECT min(ts) FROM app WHERE parent_id = point.id AND ts >= point.ts), stop) AS stop
        FROM (SELECT id, utid, start AS ts, stop FROM edges UNION ALL SELECT e.id, e.utid, c.ts + c.dur, stop FROM edges e JOIN app c ON c.parent_id = e.id) AS point
      )
    SELECT (max(start, ts) + min(stop, ts + dur)) / 2 FROM gaps CROSS JOIN thread_state USING (utid)
    WHERE state = '${state}' AND ts < stop AND ts + dur > start ORDER BY min(stop, ts + dur) - max(start, ts) DESC LIMIT 1`;

  for (const [slice, thread, state = 'Running'] of sampled(PLANTS, 9)) {
    const instants = await Promise.all(
      originals.map(async (id) => (await server.rows(id, instantIn(slice, thread, state)))[0][0]),
    );
    const traceIds = await uploadAll(
      server,
      odd.map((content, index) => shiftAfter(content, instants[index], MS)),
    );
    const gate = await runGate(server, { baseline: { traceIds: baselineIds }, candidate: { traceIds } });
    isFound(
      t,
      gate,
      'startup.first_frame_ms',
      { slice, thread, state: state === 'S' ? 'sleeping' : 'running' },
      MS,
      slice,
    );
  }
});
