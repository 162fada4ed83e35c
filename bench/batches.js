import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { macrobenchmarkIterations } from '../test/support/real-data.js';
import { ASYNC, BATCHES, readEvents, runBatch } from '../test/support/runs.js';
import { distinctCopy, inLanes, median, report, timed, watchPeak } from './measure.js';

const ROUNDS = 9;
/** Every real launch is cold, and a batch that is narrowed profiles no slow tail. */
export const NO_TAIL = { params: { startup_type: 'cold' } };

/** Uploads real traces in new bytes, then unloads them, so that a batch has to do all of its work. */
export async function uploadUnseen(server, count) {
  const iterations = macrobenchmarkIterations();
  const ids = [];
  await inLanes(
    2,
    Array.from({ length: count }, (_, index) => index),
    async (index) => {
      ids[index] = await server.client.upload(distinctCopy(iterations[index % iterations.length].content));
    },
  );
  await server.post('/api/traces/cleanup');
  return ids;
}

export const timeBatch = (server, ids, options = {}) =>
  timed(async () => {
    const run = await runBatch(server, ids, { ...NO_TAIL, ...options }, ASYNC);
    assert.equal((await readEvents(server, `${BATCHES}/${run.id}/stream`)).at(-1).data.status, 'completed');
  });

export async function batches(server) {
  console.log(
    `Batches of startup_analysis on real traces that no cache knows; 20 traces are the median of ${ROUNDS} rounds`,
  );

  async function measure(count, maxConcurrency, options) {
    const ids = await uploadUnseen(server, count);
    // The engine frees the unloaded traces a moment later, and they are not the batch's.
    await setTimeout(1000);
    const peak = watchPeak(server.pid);
    return { ms: await timeBatch(server, ids, { maxConcurrency, ...options }), peakMB: peak() };
  }

  await measure(20, 2);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push({
      one: await measure(20, 1),
      two: await measure(20, 2),
      tail: await measure(20, 2, { params: {} }),
    });
  const large = await measure(200, 2);
  const typical = (figure) => median(rounds.map(figure));
  report(
    '20 traces, two at a time',
    typical(({ two }) => two.ms / 1000),
    's',
  );
  report(
    'two at a time is faster than one by',
    typical(({ one, two }) => one.ms / two.ms),
    'times',
    { atLeast: 1.6 },
  );
  report(
    '20 traces with their slow tail against without',
    typical(({ two, tail }) => tail.ms / two.ms),
    'times',
    { atMost: 2 },
  );
  report('200 traces against 20', large.ms / typical(({ two }) => two.ms), 'times', { atMost: 11 });
  report(
    'peak memory of the server with 20',
    typical(({ two }) => two.peakMB),
    'MB',
  );
  report('peak memory with 200 against 20', large.peakMB / typical(({ two }) => two.peakMB), 'times', {
    atMost: 1.25,
  });
}
