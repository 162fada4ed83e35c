// The built-in analyst answers the question that was asked, or begins by saying which part it cannot.
import { askingOn } from '../support/analyst.js';
import { APP, coldStart, timedFrame } from '../support/scenes.js';
import { JANK } from '../support/trace-builder.js';
import { SystemTrace, times } from '../support/system-events.js';
import t from '../support/tap.js';

function built() {
  const trace = new SystemTrace(3000);
  const [app, system, audio] = [APP, 'system_server', 'audioserver'].map((name) => trace.process(name));
  coldStart(trace, app);
  app.main.slice('loadTheme', 25, 10).slice('performDestroy:com.example.shop.Home', 300, 7);
  system.main.slice('onDestroy', 310, 1).slice('init', 320, 2);
  system.main.slice('wmReleaseOutSurface for the Splash Screen of com.example.shop', 330, 1);
  // The audio server is called more often, and the system server for longer.
  times(3, (at) => app.main.binderCall(audio.thread(`binder:${at}`), 400 + 10 * at, 1));
  app.main.binderCall(system.thread('binder:9'), 450, 20);
  app.thread('HeapTaskDaemon').slice('Background concurrent copying GC', 500, 10);
  system.thread('HeapTaskDaemon').slice('Background concurrent copying GC', 520, 30);
  times(9, (at) => {
    const isLate = at < 2;
    const jank = isLate ? JANK.app : JANK.none;
    timedFrame(app, { id: 9001 + at, start: 1000 + 100 * at, ui: isLate ? 40 + at : 5, draw: 3, jank });
  });
  trace.takeTurns(1, 2000, [
    [app.thread('decoder'), 300],
    [app.thread('RegSampIdle'), 100],
  ]);
  trace.rails({ display: 200 }, 2);
  return trace.build();
}

const expect = await askingOn(built());

t.test('a word that nothing accounts for is said first, and no yes or no follows', async (t) => {
  await expect(t, 0.3, [
    ['how many binder calls failed', /^I cannot answer the part "failed"/],
    ['did any binder call over 5ms fail', /^I cannot answer the part "fail"(?![^]*(Yes|No):)/],
    ['有多少次 binder 调用失败了', /^无法回答问题中 "失败"/],
    ['was cpu 1 ever idle', /^I cannot answer the part "idle"/],
    ['page faults during launch?', /^I cannot answer the part "page", "faults"/],
    ['is the jank from glide', /^I cannot answer the part "glide"/],
    ['how many frames went past 2 vsyncs', /^I cannot answer the part/],
    ['p50 and p99 frame time', /^I cannot answer the part "p99"/],
    [
      'how long was the splash screen up',
      /^I cannot answer that directly: no slice is named "splash screen"/,
    ],
  ]);
});

t.test('a figure of another type is not offered as the answer', async (t) => {
  await expect(t, 0.3, [
    ['how long will the battery last', /^I cannot answer the part "will", "how long"/],
    ['电池还能用多久', /^无法回答问题中 [^\n]*"多久"/],
    ['size of the binder calls', /^I cannot answer the part "size"/],
    ['what percent of the launch is activityStart', /^I cannot answer the part "percent"/],
    ['binder 调用传了多大的数据', /^无法回答问题中 "多大"/],
    ['启动时加载了几个 so', /^无法回答问题中 "几个"/],
    ['who launched the app', /^I cannot answer the part "who"/],
    ['how many frames had a gc', /^I cannot answer the part "gc"/],
  ]);
});

t.test('a guess is said before the figure', async (t) => {
  await expect(t, 0.6, [
    ['cpu time of the decodr thread', /^I read this as [^\n]*"decoder"[^\n]*guessing[^]*is 300 ms/],
    ['when did the process spwan', /^I read this as [^\n]*taking "process spwan" for "process spawn"/],
    [
      'ms in ondestroy of the old activity',
      /^I read this as [^\n]*passed over "old"[^]*performDestroy[^\n]* took 7 ms/,
    ],
    ['phone gets warm, no idea why', /^Heat and drain were not recorded[^]*"decoder"/],
  ]);
});

t.test('a refusal names what is really missing', async (t) => {
  await expect(t, 0, [
    ['how long does dagger init take', /^This trace cannot answer that: no slice is named "dagger init"/],
    ['how many classes loaded', /^This trace cannot answer that: it has no data on class loading/],
    ['how busy was cpu 12', /^This trace cannot answer that: it has no data on a CPU of that number/],
    ['time till fully drawn', /^This trace cannot answer that: it has no time to full display/],
    ['is it overheating', /^This trace cannot answer that/],
  ]);
});

t.test('a yes or a no tests what the question bounds', async (t) => {
  // Two of the nine frames in the timeline are janky.
  await expect(t, 1, [
    ['is jank under 5%', /^No: there are 2 janky frames/],
    ['is jank over 15%', /^Yes: /],
    ['did we drop more than 10 frames', /^No: there are 2 janky frames/],
    ['did we drop more than 1 frame', /^Yes: /],
    [['longest gc in system_server', 'was it on main'], /^No: [^\n]*"HeapTaskDaemon"/],
    [['longest binder call', 'was that over 25ms'], /^No: [^\n]* took 20 ms/],
  ]);
});

t.test('the lead is of the thing that was asked for', async (t) => {
  await expect(t, 1, [
    [
      'who is main blocked on the most over binder',
      /^The server with the most time [^\n]* is "system_server"/,
    ],
    ['who does main call most often', /^The server with the most binder calls [^\n]* is "audioserver"/],
    [
      'which process had the longest GC',
      /^The process of the longest GC in the whole trace is "system_server"/,
    ],
    ['longest slice in bindApplication', /^[^\n]* took 10 ms, "loadTheme"/],
    ['how many frames were on time', /^There are 7 non-janky frames/],
    [['whats chewing cpu', 'which of its threads is the hot one'], /^The thread [^\n]* is "decoder"/],
    [['worst frame', 'what jank type'], /^The jank type of the longest frame/],
  ]);
});
