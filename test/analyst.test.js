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

t.test('a Chinese answer gives the main figures, and names each finding, in Chinese', async (t) => {
  const launch = await answer(t, planted.shop, '启动花了多久？', 'zh-CN');
  t.match(launch, /^首帧耗时 412 ms，完全显示耗时 610 ms，启动耗时 430 ms。/);
  t.match(launch, /\*\*binder调用\*\*：[^\n]*60\.0 ms[^]*\*\*磁盘IO\*\*：[^\n]*48\.0 ms[^]*\*\*锁竞争\*\*：/);
  t.match(await answer(t, planted.downloading, '用了多少流量？', 'zh-CN'), /^接收流量 30 MB/);
  t.match(await answer(t, planted.hot, '是不是过热？', 'zh-CN'), /^最高温度 46[^\n]*限频时间占比 80%/);
});
