// How the built-in analyst orders and words an answer. The evaluation scores its facts.
import t from 'tap';
import { healthy, planted } from '../eval/traces.js';
import { ask } from './support/agent.js';
import { NO_MODEL } from './support/model.js';
import { startServer } from './support/server.js';

const server = await startServer(t, NO_MODEL);

async function answer(t, trace, query, outputLanguage = 'en') {
  const { id: traceId } = await server.upload(trace());
  const { result } = await ask(server, { traceId, query, options: { outputLanguage } });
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
    /^"bindApplication" took 190\.0 ms, on the main/,
  );
  // In frames 20, 60 and 100, for 23, 25 and 27 ms.
  t.match(
    await about('How much time goes to `rv onbind`?'),
    /^3 slices [^\n]* 75\.0 ms in all[^\n]* 27\.0 ms/,
  );
  t.match(await about('Does inflation slow the launch?'), /cold start[^]*"inflate" took 55\.0 ms/);
  t.match(
    await about('How long is Cart.load?'),
    /^This trace cannot answer[^]*No finished slice has "Cart.load"/,
  );
  // Settings.load takes 60 of its 190 ms, and Analytics.init 80.
  t.match(
    await about('Why is bindApplication so long?'),
    /"Settings.load": 60\.0 ms[^]*"bindApplication": 50\.0 ms/,
  );
  t.match(await about('Is MyShop slow?'), /cold start/);
});

t.test("the main thread's longest slices are listed by their own time", async (t) => {
  const text = await answer(t, planted.shop, 'What are the longest slices on the main thread?');
  t.match(
    text,
    /^The longest slice on the main thread of com.example.shop is "bindApplication", at 190\.0 ms/,
  );
  t.match(text, /"RV OnBindView": 75\.0 ms of its own in 3 slices/);
  t.notMatch(text, /No check found/);
});

t.test('a percentile or a row that the question names comes first', async (t) => {
  t.match(await answer(t, healthy.scroll, 'What is the p99 frame time?'), /^[^\n]*99[^\n]*: 8 ms/);
  t.match(
    await answer(t, planted.spinning, 'How much CPU does thumbnailer use?'),
    /^thumbnailer [^\n]* 3800\b/,
  );
});

t.test('two launches are compared by their times, whichever Skill the question names', async (t) => {
  const [{ id: traceId }, { id: referenceTraceId }] = [
    await server.upload(planted.launch()),
    await server.upload(planted.launchWithSlowInit()),
  ];
  const { result } = await ask(server, {
    ...{ traceId, referenceTraceId, query: 'Did the baseline profile help?' },
    options: { outputLanguage: 'en' },
  });
  t.match(result.conclusion, /^This trace is better[^]*Time to initial display/);
});

t.test('a Chinese answer gives the main figures, and names each finding, in Chinese', async (t) => {
  const launch = await answer(t, planted.shop, '启动花了多久？', 'zh-CN');
  t.match(launch, /^首帧耗时 412 ms，完全显示耗时 610 ms，启动耗时 430 ms。/);
  t.match(launch, /\*\*binder调用\*\*：[^\n]*60\.0 ms[^]*\*\*磁盘IO\*\*：[^\n]*48\.0 ms[^]*\*\*锁竞争\*\*：/);
  t.match(await answer(t, planted.downloading, '用了多少流量？', 'zh-CN'), /^接收流量 30 MB/);
  t.match(await answer(t, planted.hot, '是不是过热？', 'zh-CN'), /^最高温度 46[^\n]*限频时间占比 80%/);
});
