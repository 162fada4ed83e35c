import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { methodTrace, ODD_METHOD, SHOP_CALLS } from '../support/method-traces.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const analyse = (content, params) => engine.analyse('method_trace_analysis', content, params);
const byName = (rows, key, ...columns) =>
  Object.fromEntries(rows.map((row) => [row[key], columns.map((column) => row[column])]));
const timesIn = (run) => byName(rowsOf(run, 'functions'), 'name', 'self_ms', 'total_ms');

t.test('a method trace gives the times that were built into it, in each format', async (t) => {
  const formats = {
    plain: methodTrace(SHOP_CALLS),
    streaming: methodTrace(SHOP_CALLS, { isStreaming: true }),
    'one clock, gzipped': gzipSync(methodTrace(SHOP_CALLS, { clock: 'wall' })),
  };
  for (const [format, content] of Object.entries(formats)) {
    t.strictSame(
      timesIn(await analyse(content)),
      {
        'shop.Launcher.main': [0, 1000],
        'android.os.Looper.loop': [0, 1000],
        'shop.Cart.onClick': [200, 900],
        'shop.Cart.sort': [550, 600],
        'java.util.ArrayList.get': [50, 50],
        'shop.Cart.load': [0, 100],
        'java.lang.Thread.sleep': [100, 100],
        [ODD_METHOD]: [100, 100],
        'java.lang.Thread.run': [0, 250],
        'shop.Feed.parse': [250, 250],
      },
      format,
    );
  }
  const run = await analyse(formats.plain);
  t.match(rowsOf(run, 'profile'), [{ busy_ms: 1250, main_thread_ms: 1000, idle_ms: 2250 }]);
  t.strictSame(byName(rowsOf(run, 'categories'), 'kind', 'self_ms', 'total_ms'), {
    'App code': [1100, 1250],
    'Android framework': [150, 1250],
  });
  t.match(findingOf(run, 'hot_method').message, /^55% .* 550 ms, is in shop\.Cart\.sort/);
  t.match(findingOf(run, 'long_call').message, /shop\.Cart\.onClick .* 900 ms/, 'and not the message loop');
  t.match(
    findingOf(run, 'main_thread_waits').message,
    /100 ms in java.lang.Thread.sleep, under shop.Cart.load/,
  );
  t.strictSame(run.quality.warnings, []);
  t.equal(metricOf(await analyse(formats.plain, { thread_name: 'WORK' }), 'methods.busy_ms').value, 250);
});

t.test('times in any range are those of a count, a millisecond at a time', async (t) => {
  const IDLE = 'android.os.MessageQueue.nativePollOnce';
  const names = fc.constantFrom('a.A.one', 'a.A.two', 'java.B.three', IDLE);
  const stacks = fc.array(fc.array(names, { minLength: 1, maxLength: 5 }), { minLength: 40, maxLength: 60 });
  /** The calls that give these stacks, one a millisecond. */
  function callsOf(samples, offset = 0) {
    const calls = [];
    for (let start = 0, end = 0; start < samples.length; start = end) {
      const [name] = samples[start];
      while (end < samples.length && samples[end][0] === name) end++;
      const callees = samples.slice(start, end).map((stack) => stack.slice(1));
      if (name) calls.push([name, offset + start, end - start, ...callsOf(callees, offset + start)]);
    }
    return calls;
  }
  for (const [samples, from, to] of fc.sample(
    fc.tuple(stacks, fc.nat(15), fc.integer({ min: 25, max: 40 })),
    {
      seed: 1,
      numRuns: 3,
    },
  )) {
    const expected = {};
    for (const stack of samples.slice(from, to).filter((stack) => stack.at(-1) !== IDLE)) {
      for (const name of new Set(stack)) (expected[name] ??= [0, 0])[1]++;
      expected[stack.at(-1)][0]++;
    }
    const [start_ts, end_ts] = [from, to].map((ms) => String(1e12 + ms * 1e6));
    t.strictSame(
      timesIn(await analyse(methodTrace({ main: callsOf(samples) }), { start_ts, end_ts })),
      expected,
    );
  }
});

t.test('a method trace that is partial or unreadable says why', async (t) => {
  let deep = ['a.Tree.leaf', 1, 1];
  for (let depth = 0; depth < 600; depth++) deep = ['a.Tree.walk', 0, 3, deep];
  const run = await analyse(methodTrace({ main: [deep] }, { overflow: true }));
  t.equal(metricOf(run, 'methods.busy_ms').value, 3, 'calls too deep for the engine add no time');
  t.match(findingOf(run, 'deep_calls_unknown').message, /512/);
  t.match(run.quality, { truncated: true, warnings: [/buffer filled up/] });
  await t.rejects(engine.load(methodTrace(SHOP_CALLS, { clock: 'thread-cpu' })), { message: /wall clock/ });
});
