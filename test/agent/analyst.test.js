// How the built-in analyst orders and words an answer. The evaluation scores its facts.
import { healthy, planted } from '../../eval/traces.js';
import { ask } from '../support/agent.js';
import { APP, coldStart, launchTrace, timedFrame } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import { SystemTrace, times } from '../support/system-events.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const server = await localServer();

async function answer(t, trace, query, outputLanguage = 'en', reference = undefined) {
  const { id: traceId } = await server.upload(trace());
  const referenceTraceId = reference && (await server.upload(reference())).id;
  const { result } = await ask(server, { traceId, referenceTraceId, query, options: { outputLanguage } });
  t.equal(result.claimVerificationResult.unsupportedClaimCount, 0);
  return result.conclusion.replaceAll(/ ?\[ev_[^\]]*]/g, '');
}

t.test('a question with no subject finds waits outside any launch, frame or tap', async (t) => {
  t.match(await answer(t, planted.blocked, 'Anything wrong with com.example.feed?'), 'feed.Cache.put');
  t.match(await answer(t, healthy.app, 'Anything wrong?'), /^No check found a problem/);
});

t.test('the slowest event comes first', async (t) => {
  t.match(
    await answer(t, planted.taps, 'Are taps slow?'),
    /Findings\n\n- Tap 2 took 221[^]*- Tap 3 took 170/,
  );
});

t.test('a quick launch that is mostly one section could be quicker', async (t) => {
  t.match(await answer(t, planted.launchWithSlowInit, 'Is startup slow?'), /^[^\n]*could be quicker/);
  t.match(await answer(t, healthy.launch, 'Is startup slow?'), /^The launch is not slow\.\n/);
});

t.test('a slice that the question names is timed', async (t) => {
  const about = (query) => answer(t, planted.shop, query);
  t.match(
    await about('How long did bindApplication take?'),
    /^The slice "bindApplication" in "com.example.shop" took 190 ms\./,
  );
  // In frames 20, 60 and 100, for 23, 25 and 27 ms.
  t.match(
    await about('How much time goes to `rv onbind`?'),
    /^[^\n]* took 75 ms in all[^]*: 3 in all[^\n]* longest 27 ms/,
  );
  t.match(await about('Does inflation slow the launch?'), /cold start[^]*"inflate" [^\n]* took 55 ms/);
  t.match(
    await about('How long is Cart.load?'),
    /^This trace cannot answer[^]*no slice is named "Cart.load"[^]*nearest are "Settings.load"/,
  );
  // Settings.load takes 60 of its 190 ms, and Analytics.init 80.
  t.match(
    await about('Why is bindApplication so long?'),
    /"Settings.load" \(60 ms\)[^]*"bindApplication" \(50 ms\)/,
  );
  t.match(await about('Is MyShop slow?'), /cold start/);
});

t.test("the main thread's longest slices are listed", async (t) => {
  const text = await answer(t, planted.shop, 'What are the longest slices on the main thread?');
  t.match(text, /^The longest slice on the main thread of "com.example.shop" took 190 ms, "bindApplication"/);
  t.match(text, /\n- 120 ms, "activityStart"/);
  t.notMatch(text, /No check found/);
});

t.test('a metric or a row that the question names comes first', async (t) => {
  t.match(await answer(t, healthy.scroll, 'What is the p99 frame time?'), /^[^\n]*99[^\n]* is 8 ms/);
  t.match(await answer(t, healthy.scroll, 'What is the average FPS?'), /^Frame rate[^\n]*: 60(\.0)? fps/);
  t.match(
    await answer(t, planted.spinning, 'How much CPU does thumbnailer use?'),
    /^[^\n]*"thumbnailer" [^\n]* is 3,800 ms/,
  );
});

t.test('two launches are compared by their times, whichever Skill the question names', async (t) => {
  t.match(
    await answer(t, planted.launch, 'Did the baseline profile help?', 'en', planted.launchWithSlowInit),
    /^This trace is better[^]*Time to initial display/,
  );
});

t.test('a comparison takes no side when its metrics disagree, or its traces do not match', async (t) => {
  const scroll = (everyMs, slowFrames) => () => {
    const trace = new TraceBuilder();
    const app = trace.process(APP);
    times(40, (index) =>
      timedFrame(app, { id: index + 1, start: index * everyMs, ui: index < slowFrames ? 20 : 5, draw: 3 }),
    );
    return trace.build();
  };
  t.match(
    await answer(t, scroll(50, 1), 'Is scrolling worse?', 'en', scroll(25, 4)),
    /^The main metrics disagree[^]*Janky frames: 1 against 4[^]*drawing: 20 fps against 40 fps/,
  );
  const otherApp = () => {
    const trace = new TraceBuilder();
    coldStart(trace, trace.process('com.example.maps'));
    return trace.build();
  };
  t.match(
    await answer(t, launchTrace, 'Is startup slower?', 'en', otherApp),
    /^These traces measure different things[^]*- com.example.shop against com.example.maps/,
  );
  t.match(await answer(t, launchTrace, 'Is startup slower than in the last build?'), /^With no reference/);
  t.match(await answer(t, launchTrace, 'How do I get faster startup?'), /^The launch is not slow/);
});

t.test("a change in a small part of the launch does not decide the whole's verdict", async (t) => {
  const binding = (ms) => () => {
    const trace = new TraceBuilder();
    const app = trace.process(APP);
    trace.launch({ app, start: 0, duration: 150, type: 'cold' });
    app.main.slice('bindApplication', 20, ms).slice('activityStart', 70, 20).slice('activityResume', 95, 10);
    app.frame({ id: 7, start: 110, ui: 10, draw: 10 });
    return trace.build();
  };
  t.match(await answer(t, binding(45), 'Is startup slower?', 'en', binding(40)), /^[^\n]*no different/);
});

t.test('a Skill that judges nothing gives no all-clear', async (t) => {
  t.match(await answer(t, planted.shop, 'Which scenes are there?'), /^Scenes: (?![^]*No check found)/);
});

t.test('an app may be named by the last word of its package', async (t) => {
  const twoApps = () =>
    launchTrace({}, ({ trace, app }) => {
      trace.process('com.android.settings').main.slice('idle work', 300, 1);
      const maps = trace.process('com.example.maps');
      times(9, (index) => timedFrame(app, { id: 100 + index, start: 500 + index * 40, ui: 5, draw: 3 }));
      times(3, (index) => timedFrame(maps, { id: 200 + index, start: 500 + index * 40, ui: 25, draw: 3 }));
    });
  t.match(await answer(t, twoApps, 'Is Maps dropping frames?'), /^com.example.maps: 3 of 3 frames janky/);
  for (const query of ['Do my maps drop frames?', 'Is my Settings screen janky?'])
    t.match(await answer(t, twoApps, query), /com.example.shop: 0 of/, query);
});

t.test('"during the launch" leaves out what came after it', async (t) => {
  const busy = () => {
    const trace = new SystemTrace(2000);
    const app = trace.process(APP);
    coldStart(trace, app);
    trace.takeTurns(1, 10, [
      [app.thread('early'), 120],
      [app.thread('late'), 900],
    ]);
    return trace.build();
  };
  t.match(
    await answer(t, busy, 'Which thread is the busiest?'),
    /^[^\n]*"late" of "com.example.shop", with 900 ms/,
  );
  t.match(
    await answer(t, busy, 'Which thread used the most CPU during the cold start?'),
    /^[^\n]*"early" of "com.example.shop", with 120 ms/,
  );
});

t.test('a Chinese answer gives the figures, the findings and their advice in Chinese', async (t) => {
  const launch = await answer(t, planted.shop, '启动花了多久？', 'zh-CN');
  t.match(launch, /^com.example.shop：冷启动，首帧显示耗时 412.0 ms，完全显示耗时 610.0 ms。/);
  t.match(launch, /- Binder 调用：[^\n]*60\.0 ms[^]*- 磁盘 IO：[^\n]*48\.0 ms[^\n]*\n {2}- 把文件、数据库/);
  t.match(await answer(t, planted.downloading, '用了多少流量？', 'zh-CN'), /^[^\n]*接收 31457.3 kB/);
  t.match(
    await answer(t, planted.hot, '是不是过热？', 'zh-CN'),
    /^发现问题：温控降频[^]*达到 46[^\n]*80% 的时间被限频/,
  );
});
