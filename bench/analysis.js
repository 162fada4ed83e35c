import assert from 'node:assert/strict';
import { percentile } from '../test/support/numbers.js';
import { macrobenchmarkIterations } from '../test/support/real-data.js';
import { distinctCopy, healthTimesDuring, inLanes, median, report, timed } from './measure.js';
import { realPaths, startYardstick } from './yardstick.js';

const ROUNDS = 5;

export async function analysis({ url, client }) {
  console.log(`20 Macrobenchmark traces, two at a time; the median of ${ROUNDS} rounds after one to warm up`);
  const iterations = macrobenchmarkIterations();
  const yardstick = await startYardstick();
  const rounds = [];
  const healthTimes = [];

  for (let round = 0; round <= ROUNDS; round++) {
    const traces = iterations.map(({ content, ttid }) => ({ content: distinctCopy(content), ttid }));
    const pass = (work) => timed(() => inLanes(2, traces, work));
    const analyse = async (trace, cached) => {
      const run = await client.run('startup_analysis', trace.id);
      assert.deepEqual([run.sections.get_startups.data[0].ttid_ms, run.cached], [trace.ttid, cached]);
    };
    const uploadAndAnalyse = (cached) => async (trace) => {
      trace.id = await client.upload(trace.content);
      await analyse(trace, cached);
    };

    const times = {};
    times.yardstick = await yardstick.time(realPaths());
    const health = await healthTimesDuring(
      url,
      async () => (times.first = await pass(uploadAndAnalyse(false))),
    );
    times.repeat = await pass((trace) => analyse(trace, true));
    times.reupload = await pass(uploadAndAnalyse(true));
    if (round === 0) continue;
    rounds.push(times);
    healthTimes.push(...health);
  }
  await yardstick.close();

  const typical = (figure) => median(rounds.map(figure));
  yardstick.report(
    'upload and startup_analysis',
    rounds.map(({ first, yardstick }) => ({ ms: first, yardstickMs: yardstick })),
    1.5,
  );
  report(
    'repeating the analyses is faster by',
    typical(({ first, repeat }) => first / repeat),
    'times',
    { atLeast: 20 },
  );
  report(
    'repeating the uploads as well is faster by',
    typical(({ first, reupload }) => first / reupload),
    'times',
  );
  report(`/health at p99 meanwhile, of ${healthTimes.length}`, percentile(healthTimes, 99), 'ms', {
    atMost: 50,
  });
}
