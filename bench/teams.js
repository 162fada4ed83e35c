import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { macrobenchmarkIterations } from '../test/support/real-data.js';
import { ASYNC, BATCHES, readEvents, runBatch } from '../test/support/runs.js';
import { percentile } from '../test/support/numbers.js';
import { withNewKey } from '../test/support/teams.js';
import { uploadUnseen } from './batches.js';
import { benchClient } from './client.js';
import { distinctCopy, median, report, timed } from './measure.js';

const BATCH_TRACES = Number(process.env.BENCH_BATCH_TRACES ?? 200);
const IDLE_ROUNDS = 9;
/** Lets the batch take every engine thread back, so that each analysis has to wait for one. */
const PAUSE_MS = 500;

export async function teams(server) {
  console.log(
    `One tenant uploads and analyses a trace that no cache knows, while another runs a batch of ${BATCH_TRACES}`,
  );
  const tenant = async (tenantId) => {
    const operator = server.as({
      'x-api-key': teams.settings.SMARTPERFETTO_API_KEY,
      'x-tenant-id': tenantId,
    });
    const member = await withNewKey(server, operator, { scopes: '*' });
    return { ...member, client: benchClient(server.url, member.headers) };
  };
  const [busy, { client }] = [await tenant('busy'), await tenant('quiet')];
  const [{ content }] = macrobenchmarkIterations();
  async function analyse() {
    await sleep(PAUSE_MS);
    const unseen = distinctCopy(content);
    return timed(async () => client.run('startup_analysis', await client.upload(unseen)));
  }

  const traceIds = await uploadUnseen(busy, BATCH_TRACES);
  await analyse();
  const idle = [];
  while (idle.length < IDLE_ROUNDS) idle.push(await analyse());

  const { id } = await runBatch(busy, traceIds, { maxConcurrency: 2 }, ASYNC);
  let isRunning = true;
  const events = readEvents(busy, `${BATCHES}/${id}/stream`).finally(() => (isRunning = false));
  const loaded = [];
  while (isRunning) {
    const ms = await analyse();
    if (isRunning) loaded.push(ms);
  }
  assert.equal((await events).at(-1).data.status, 'completed');

  report(`idle, median of ${idle.length}`, median(idle), 'ms');
  report(
    `during the batch against idle, median of ${loaded.length}`,
    median(loaded) / median(idle),
    'times',
    { atMost: 3 },
  );
  report('the same, 95th percentile', percentile(loaded, 95) / median(idle), 'times');
}

teams.settings = { SMARTPERFETTO_API_KEY: 'the-operator-key-of-the-benchmark' };
