import { sharedEngine } from '../support/engine.js';
import { isFound } from '../support/gates.js';
import { noisyLaunch, noisyScroll } from '../support/planted.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const SEEDS = [1, 2, 3, 4, 5];
const sideOf = (make) => engine.loadAll(SEEDS.map(make));

t.test('regressions planted in built launches', async (t) => {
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
      const gate = await engine.gate(baseline, candidate);
      isFound(t, gate, 'startup.first_frame_ms', expected, ms, step);
      t.notOk(gate.benchmarks[0].causes.some(({ slice }) => slice === 'syncCatalogue'));
    }
  }
  const harmless = await engine.gate(baseline, await sideOf((seed) => noisyLaunch(seed, { unrelated: 60 })));
  t.hasStrict(harmless, { verdict: 'pass' }, 'by itself it is no regression');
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
    for (const ms of [6, 25]) {
      const gate = await engine.gate(
        baseline,
        await sideOf((seed) => noisyScroll(ms * 10 + seed, { [step]: ms })),
      );
      t.equal(gate.verdict, 'fail');
      isFound(t, gate, 'scrolling.frame_cpu_p95_ms', expected, ms, step);
    }
  }
});
