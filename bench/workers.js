import { spawnWorker } from '../test/support/server.js';
import { timeBatch, uploadUnseen } from './batches.js';
import { median, report } from './measure.js';
import { withNewServer } from './servers.js';

const ROUNDS = 3;
const TRACES = 60;
const WARM_UP_TRACES = 20;

/** Gives `work` a way to time a batch on a server that runs no jobs and `count` one-thread workers. */
const withWorkers = (count, work) =>
  withNewServer({ SMARTPERFETTO_RUN_JOBS: 'false' }, async (server) => {
    const settings = {
      ...server.settings,
      SMARTPERFETTO_RUN_JOBS: 'true',
      SMARTPERFETTO_ENGINE_THREADS: '1',
    };
    const started = [];
    try {
      while (started.length < count) started.push(await spawnWorker(settings));
      return await work(async (traces) => timeBatch(server, await uploadUnseen(server, traces)));
    } finally {
      for (const worker of started) await worker.stop();
    }
  });

async function compare(one, two) {
  await one(WARM_UP_TRACES);
  await two(2 * WARM_UP_TRACES);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await one(TRACES), await two(TRACES)]);
  report('one one-thread worker', median(rounds.map(([ms]) => ms / 1000)), 's');
  const ratio = median(rounds.map(([alone, shared]) => alone / shared));
  report('two are faster by', ratio, 'times', { atLeast: 1.6 });
}

export async function workers() {
  console.log(
    `A batch of startup_analysis on ${TRACES} real traces that no cache knows; the median of ${ROUNDS} rounds`,
  );
  if (!process.env.TEST_DATABASE_URL)
    return console.log('  Not measured: workers need PostgreSQL. Run it under scripts/with-postgres.sh.');
  await withWorkers(1, (one) => withWorkers(2, (two) => compare(one, two)));
}
