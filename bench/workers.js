import assert from 'node:assert/strict';
import { ASYNC, BATCHES, readEvents, runBatch } from '../test/support/runs.js';
import { spawnServer, spawnWorker } from '../test/support/server.js';
import { emptyStores } from '../test/support/stores.js';
import { uploadUnseen } from './batches.js';
import { benchClient } from './client.js';
import { median, report, timed } from './measure.js';

const ROUNDS = 3;
const TRACES = 60;
const WARM_UP_TRACES = 20;

/** A server that runs no jobs and `count` one-thread workers, on a database and a data folder of their own. */
async function deployment(count, cleanUps) {
  const stores = await emptyStores();
  cleanUps.push(stores.remove);
  const server = await spawnServer({ ...stores.settings, SMARTPERFETTO_RUN_JOBS: 'false' });
  cleanUps.push(server.stop);
  for (let index = 0; index < count; index++)
    cleanUps.push((await spawnWorker({ ...stores.settings, SMARTPERFETTO_ENGINE_THREADS: '1' })).stop);

  return async function measure(traces) {
    const ids = await uploadUnseen({ ...server, client: benchClient(server.url) }, traces);
    return timed(async () => {
      const run = await runBatch(server, ids, {}, ASYNC);
      assert.equal((await readEvents(server, `${BATCHES}/${run.id}/stream`)).at(-1).data.status, 'completed');
    });
  };
}

export async function workers() {
  console.log(
    `A batch of startup_analysis on ${TRACES} real traces that no cache knows; the median of ${ROUNDS} rounds`,
  );
  if (!process.env.TEST_DATABASE_URL)
    return console.log('  Not measured: workers need PostgreSQL. Run it under scripts/with-postgres.sh.');
  const cleanUps = [];
  try {
    const [one, two] = [await deployment(1, cleanUps), await deployment(2, cleanUps)];
    await one(WARM_UP_TRACES);
    await two(2 * WARM_UP_TRACES);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push([await one(TRACES), await two(TRACES)]);
    report('one one-thread worker', median(rounds.map(([ms]) => ms / 1000)), 's');
    const ratio = median(rounds.map(([alone, shared]) => alone / shared));
    report('two are faster by', ratio, 'times', { atLeast: 1.6 });
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}
