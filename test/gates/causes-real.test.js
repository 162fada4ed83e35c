// Changes planted in real launches. The even iterations are the baseline, and edited copies of the odd ones the candidate.
import { renamed, shiftAfter, stretched, withSlices } from '../support/edit-trace.js';
import { sharedEngine } from '../support/engine.js';
import { isFound } from '../support/gates.js';
import { macrobenchmarkIterations, readData, realData } from '../support/real-data.js';
import { randomSource } from '../support/simulation.js';
import t from '../support/tap.js';

const INITIAL = 'startup.first_frame_ms';
const engine = await sharedEngine();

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

/** The first such slice of the app's. */
const spanOf = (slice) => `
  INCLUDE PERFETTO MODULE slices.with_context;
  SELECT ts, dur, pid, tid FROM thread_slice WHERE process_name GLOB '*.composeadvanced' AND name GLOB '${slice}' ORDER BY ts LIMIT 1`;

t.test('in real launches', realData, async (t) => {
  const contents = macrobenchmarkIterations()
    .slice(10)
    .map(({ content }) => content);
  const [even, odd] = [0, 1].map((parity) => contents.filter((_, index) => index % 2 === parity));
  const [baselineIds, originals] = [await engine.loadAll(even), await engine.loadAll(odd)];
  const ask = (sql) => Promise.all(originals.map(async (id) => (await engine.rows(id, sql))[0]));
  const instants = async (slice, thread = 'main', state = 'Running') =>
    (await ask(instantIn(slice, thread, state))).map(([ts]) => ts);
  const spans = async (slice) =>
    (await ask(spanOf(slice))).map(([ts, dur, pid, tid]) => ({ ts, dur, pid, tid }));
  const gateOn = async (edit, baseline = baselineIds) =>
    engine.gate(baseline, await engine.loadAll(odd.map(edit)));
  const causesIn = (gate) => gate.benchmarks[0].causes.filter(({ metricKey }) => metricKey === INITIAL);
  const metricIn = (gate) => gate.benchmarks[0].metrics.find(({ key }) => key === INITIAL);
  const [inStart, app] = [await instants('activityStart'), await spans('activityStart')];
  /** Makes room in activityStart, and fills it with slices. */
  const inserted = (ms, slices) => (trace, index) =>
    withSlices(shiftAfter(trace, inStart[index], ms), { ...app[index], ts: inStart[index] }, slices);

  t.test('one slice that grew', async (t) => {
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

    for (const [slice, thread, state = 'Running'] of PLANTS) {
      const at = await instants(slice, thread, state);
      const gate = await gateOn((trace, index) => shiftAfter(trace, at[index], 40));
      const expected = { kind: 'grew', slice, thread, state: state === 'S' ? 'sleeping' : 'running' };
      isFound(t, gate, INITIAL, expected, 40, slice);
      t.equal(gate.verdict, 'fail');
    }
  });

  t.test('a new subtree of many small slices', async (t) => {
    for (const nameOf of [(index) => `Module${index}.create`, (index) => `load module ${index}`]) {
      const small = Array.from({ length: 40 }, (_, index) => [nameOf(index), index + 0.05, 0.9]);
      const gate = await gateOn(inserted(40, [['Sdk.init', 0.01, 39.98], ...small]));
      const { path, location } = isFound(t, gate, INITIAL, { kind: 'new', slice: 'Sdk.init' }, 40, nameOf(0));
      t.strictSame([path, causesIn(gate).length], [['activityStart', 'Sdk.init'], 1]);
      t.match(
        gate.summary,
        /Sdk\.init is new, and runs 40\.0 ms on the main thread\. Path: activityStart > Sdk\.init\. This cause explains \d+%/,
      );
      const there = `SELECT name FROM slice WHERE ts = ${location.ts} AND dur = ${location.dur}`;
      t.strictSame(
        await engine.rows(location.traceId, there),
        [['Sdk.init']],
        'its location is an instance of it',
      );
    }
  });

  t.test('growth spread through one parent', async (t) => {
    const children = (ms) =>
      [...'abcdefgh'].map((name, index) => [`Feed.${name}`, index * ms + 0.05, ms - 0.1]);
    const feed = (ms) => inserted(8 * ms, [['Feed.load', 0.01, 8 * ms - 0.02], ...children(ms)]);
    const baseline = await engine.loadAll(odd.map(feed(2)));
    isFound(
      t,
      await gateOn(feed(7), baseline),
      INITIAL,
      { kind: 'spread', slice: 'Feed.load' },
      40,
      'spread',
    );
  });

  t.test('a rename is no cause, and hides none', async (t) => {
    const rename = (trace) =>
      renamed(renamed(trace, 'traversal', 'View.traverse'), 'Compose:recompose', 'Compose:redo');
    t.equal((await gateOn(rename)).verdict, 'pass');
    const gate = await gateOn((trace, index) => rename(shiftAfter(trace, inStart[index], 30)));
    t.strictSame(
      causesIn(gate).map(({ slice }) => slice),
      ['activityStart'],
    );
    const at = await instants('traversal');
    const within = await gateOn((trace, index) => rename(shiftAfter(trace, at[index], 30)));
    const { path } = isFound(t, within, INITIAL, { kind: 'grew' }, 30, 'inside the renamed slice');
    t.strictSame(path, ['Choreographer#doFrame', 'View.traverse']);
  });

  t.test('nor is a new slice around old work', async (t) => {
    const bind = await spans('bindApplication');
    const wrapped = (trace, index) =>
      withSlices(trace, bind[index], [['Startup', -0.001, bind[index].dur / 1e6 + 0.002]]);
    t.equal((await gateOn(wrapped)).verdict, 'pass');
    const gate = await gateOn((trace, index) => shiftAfter(wrapped(trace, index), inStart[index], 30));
    t.strictSame(
      causesIn(gate).map(({ slice }) => slice),
      ['activityStart'],
    );
  });

  t.test('nor is a marker in a noisy slice, or work that has moved', async (t) => {
    const noisy = await spans('HIDL::IMapper::importBuffer*');
    const marked = (trace, index) =>
      withSlices(trace, noisy[index], [['Marker', 0.01, noisy[index].dur / 1e6 - 0.02]]);
    const inFrame = await instants('traversal');
    // Both are 6 ms slower in another place, so that the totals lean the wrong way.
    const leaning = (trace, index) =>
      stretched(trace, [{ ts: BigInt(app[index].ts) - 60_000_000n, dur: 150e6, ms: 6 }]);
    t.not((await gateOn((trace, index) => leaning(marked(trace, index), index))).verdict, 'fail');
    const lazy = await engine.loadAll(odd.map((trace, index) => shiftAfter(trace, inFrame[index], 12)));
    const eager = inserted(12, [['Fonts.preload', 0.01, 11.98]]);
    t.not((await gateOn((trace, index) => leaning(eager(trace, index), index), lazy)).verdict, 'fail');
  });

  t.test('a slice in only some iterations', async (t) => {
    const migrate = inserted(150, [['Db.migrate', 0.01, 149.98]]);
    const gate = await gateOn((trace, index) => (index % 3 ? trace : migrate(trace, index)));
    t.not(gate.verdict, 'pass');
    isFound(t, gate, INITIAL, { kind: 'new', slice: 'Db.migrate', iterations: 2 }, 60, 'two of five');
    t.match(gate.summary, /Db\.migrate is new, and runs 150\.0 ms on the main thread, in 2 of 5 iterations/);
  });

  t.test('time outside any slice', async (t) => {
    const bind = await spans('bindApplication');
    const gate = await gateOn((trace, index) =>
      shiftAfter(trace, BigInt(bind[index].ts) + BigInt(bind[index].dur) + 1000n, 40),
    );
    isFound(
      t,
      gate,
      INITIAL,
      { slice: '(no slice)', between: { after: 'bindApplication', before: 'activityStart' } },
      40,
      'gap',
    );
    t.match(gate.summary, 'Code outside any slice, after bindApplication and before activityStart, runs');
  });

  t.test('everything slower alike', async (t) => {
    const gate = await gateOn((trace, index) =>
      stretched(trace, [{ ts: BigInt(app[index].ts) - 20_000_000_000n, dur: 40e9, ms: 0.25 * 40e3 }]),
    );
    const { appPct, systemPct } = metricIn(gate).slowerAlike;
    t.ok(
      [appPct, systemPct].every((percent) => Math.abs(percent - 25) < 10),
      `${appPct}% and ${systemPct}% for 25%`,
    );
    t.strictSame(gate.benchmarks[0].causes, []);
    t.match(gate.summary, /Everything is slower alike/);
    const frame = await spans('traversal');
    const onePhase = await gateOn((trace, index) => stretched(trace, [{ ...frame[index], ms: 80 }]));
    t.ok(causesIn(onePhase)[0].path.includes('traversal'), 'but one slow phase is not everything');
  });

  t.test('less compiled code', async (t) => {
    const jit = await spans('JIT compiling *');
    const methods = Array.from({ length: 80 }, (_, index) => [
      `JIT compiling void App.step${index}()`,
      0.002 * (index + 1),
      0.001,
    ]);
    const compiling = (trace, index) => withSlices(trace, jit[index], methods);
    const frame = await spans('traversal');
    const gate = await gateOn((trace, index) =>
      stretched(compiling(trace, index), [
        { ts: app[index].ts, dur: BigInt(frame[index].ts) - BigInt(app[index].ts) + 15_000_000n, ms: 40 },
      ]),
    );
    t.equal(causesIn(gate)[0].kind, 'compilation');
    const { baselineMethods, candidateMethods } = causesIn(gate)[0].jit;
    t.ok(Math.abs(candidateMethods - baselineMethods - 80) <= 1);
    const oneSlice = await gateOn((trace, index) => shiftAfter(compiling(trace, index), inStart[index], 40));
    isFound(
      t,
      oneSlice,
      INITIAL,
      { kind: 'grew', slice: 'activityStart' },
      40,
      'JIT work alone does not excuse one slice',
    );
  });

  t.test('one slice can fail a build that its totals cannot', async (t) => {
    const gate = await gateOn(inserted(10, [['Ads.init', 0.01, 9.98]]));
    t.hasStrict(metricIn(gate), { verdict: 'regressed', evidence: 'cause' });
    t.ok(metricIn(gate).interval[0] < 0);
    isFound(t, gate, INITIAL, { kind: 'new', slice: 'Ads.init' }, 10, 'small');
  });
});

t.test('in a real scroll, only the slice that changed is listed', realData, async (t) => {
  const scroll = readData('traces/nowinandroid-scroll.perfetto-trace');
  const original = await engine.load(scroll);
  const startsOf = async (slice) =>
    (
      await engine.rows(
        original,
        `SELECT ts + 1 FROM slice WHERE name = '${slice}' AND dur > 10000 ORDER BY ts`,
      )
    ).flat();
  const [layouts, animations] = [
    await startsOf('AndroidOwner:measureAndLayout'),
    await startsOf('Recomposer:animation'),
  ];
  /** Every run has hiccups of its own in other frames. */
  function run(seed, ms) {
    const { shuffled, uniform } = randomSource(seed);
    const hiccups = shuffled(layouts)
      .slice(0, 30)
      .map((ts) => ({ ts, ms: 3 * uniform() }));
    return stretched(scroll, [
      ...hiccups,
      ...animations.filter((_, index) => index % 6 === 0).map((ts) => ({ ts, ms })),
    ]);
  }
  const sideOf = (seeds, ms) => engine.loadAll(seeds.map((seed) => run(seed, ms)));
  const gate = await engine.gate(await sideOf([1, 2, 3, 4], 0), await sideOf([5, 6, 7, 8], 20));
  t.equal(gate.verdict, 'fail');
  t.match(gate.summary, /^Frame time P95 is .* Recomposer:animation takes .* explains (9\d|100)%/);
  t.strictSame([...new Set(gate.benchmarks[0].causes.map(({ slice }) => slice))], ['Recomposer:animation']);
});
