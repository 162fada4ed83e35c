// `BENCH_QUERY_TRACES=20 npm run bench queries` tries it at a tenth of the size.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startAnalysis } from '../dist/services/analysis/analysis.js';
import { loadConfig } from '../dist/services/platform/config.js';
import { DATA_DIR, macrobenchmarkIterations } from '../test/support/real-data.js';
import { WORKSPACE } from '../test/support/runs.js';
import { uploadUnseen } from './batches.js';
import { inLanes, median, report, timed, watchPeak } from './measure.js';

const MANY = Number(process.env.BENCH_QUERY_TRACES ?? 200);
const FEW = MANY / 10;
const ROUNDS = 3;
const QUESTION = {
  sql: 'SELECT name, count(*) AS slices, sum(dur) AS total FROM slice GROUP BY name ORDER BY total DESC LIMIT 50',
  summarySql: 'SELECT count(DISTINCT trace_id), percentile(total, 50) FROM results',
};

/** The least that any query must do: the engine alone loads the same traces, on as many threads, and asks nothing. */
async function startLoader() {
  const { engine } = await startAnalysis(loadConfig().engine);
  const files = macrobenchmarkIterations();
  const traces = Array.from({ length: MANY }, (_, index) => {
    const { filename, content } = files[index % files.length];
    const path = join(DATA_DIR, 'macrobenchmark', filename);
    return { tenantId: 'bench', sha256: String(index), sizeBytes: content.length, path };
  });
  const load = (trace) => engine.withTrace(trace, { isPassing: true }, async () => {});
  return {
    time: () => timed(() => inLanes(engine.concurrency + 1, traces, load)),
    close: () => engine.close(),
  };
}

export async function queries(server) {
  console.log(`A query with a summary over real traces, none of them loaded; the median of ${ROUNDS} rounds`);
  const ids = await uploadUnseen(server, MANY);
  const loader = await startLoader();

  async function measure(traceIds, question = QUESTION) {
    // The engine frees the last round's traces a moment later.
    await setTimeout(1000);
    const peak = watchPeak(server.pid);
    const ms = await timed(async () => {
      const { query } = await server.client.post(`${WORKSPACE}/queries`, { ...question, traceIds });
      assert.equal(query.rows[0][0], traceIds.length);
    });
    return { ms, peakMB: peak() };
  }

  const rounds = [];
  // The first round warms both engines up.
  for (let round = 0; round <= ROUNDS; round++)
    rounds.push({
      few: await measure(ids.slice(0, FEW)),
      many: await measure(ids),
      loadMs: await loader.time(),
    });
  await loader.close();
  const bare = await measure(ids, { sql: 'SELECT 1', summarySql: 'SELECT count(*) FROM results' });

  const typical = (figure) => median(rounds.slice(1).map(figure));
  report(
    `${MANY} traces`,
    typical(({ many }) => many.ms / 1000),
    's',
  );
  report(
    `${MANY} traces against ${FEW}`,
    typical(({ few, many }) => many.ms / few.ms),
    'times',
    { atMost: 11 },
  );
  report(
    `${MANY} traces against only loading them`,
    typical(({ many, loadMs }) => many.ms / loadMs),
    'times',
    { atMost: 1.2 },
  );
  report('the same with SELECT 1, in one round', bare.ms / rounds.at(-1).loadMs, 'times');
  report(
    `peak memory of the server with ${FEW}`,
    typical(({ few }) => few.peakMB),
    'MB',
  );
  report(
    `peak memory with ${MANY} against ${FEW}`,
    typical(({ few, many }) => many.peakMB / few.peakMB),
    'times',
    { atMost: 1.25 },
  );
}
