import { methodTrace, SHOP_CALLS } from '../support/method-traces.js';
import { APP } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { blockedTrace } from '../support/tool-scenes.js';

const server = await localServer();
const addressOf = async (content) => `/api/flamegraph/${(await server.upload(content)).id}`;

t.test('a method trace has a flame graph, in microseconds', async (t) => {
  const address = await addressOf(methodTrace(SHOP_CALLS));
  t.match((await server.get(`${address}/availability`)).body, {
    available: true,
    sampleSource: 'method_trace',
  });
  t.match((await server.post(`${address}/analyze`, {})).body, {
    analysis: {
      source: { unit: 'microseconds', truncated: false },
      root: {
        value: 1_250_000,
        children: [{ name: 'shop.Launcher.main', value: 1_000_000 }, { value: 250_000 }],
      },
    },
    aiSummary: { summary: /^1,250 ms\. Hottest functions: shop\.Cart\.sort \(44%\)/ },
  });
  t.match((await server.get(`${address}/html?threadName=worker`)).body.toString(), /Flame graph of 250 ms/);
});

t.test('samples are exported for speedscope, a profile for each thread', async (t) => {
  const { body, headers } = await server.get(`${await addressOf(blockedTrace().content)}/speedscope`);
  t.match(headers.get('content-disposition'), /\.speedscope\.json/);
  t.match(body.profiles, [
    { type: 'sampled', unit: 'none', endValue: 150, weights: [100, 30, 20] },
    { name: new RegExp(`^worker .* of ${APP}$`), endValue: 50, weights: [35, 15] },
  ]);
  t.strictSame(
    body.profiles[0].samples[1].map((index) => body.shared.frames[index].name),
    ['main', 'Shop.sort', 'memcpy'],
  );
});
