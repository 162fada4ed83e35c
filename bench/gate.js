import assert from 'node:assert/strict';
import { runBatch, WORKSPACE } from '../test/support/runs.js';
import { NO_TAIL, uploadUnseen } from './batches.js';
import { median, report, timed } from './measure.js';

const ROUNDS = 5;

export async function gate(server) {
  console.log(
    `A gate that fails and finds its causes, on 20 real traces that no cache knows; the median of ${ROUNDS} rounds`,
  );
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const forBatch = await uploadUnseen(server, 20);
    const batchMs = await timed(() => runBatch(server, forBatch, NO_TAIL));
    const ids = await uploadUnseen(server, 20);
    const gateMs = await timed(async () => {
      const { gate } = await server.client.post(`${WORKSPACE}/gates`, {
        baseline: { traceIds: ids.slice(10) },
        candidate: { traceIds: ids.slice(0, 10) },
      });
      assert(gate.verdict === 'fail' && gate.benchmarks[0].causes.length > 0);
    });
    if (round > 0) rounds.push({ batchMs, gateMs });
  }
  report('the gate', median(rounds.map(({ gateMs }) => gateMs / 1000)), 's');
  report('the gate against a batch', median(rounds.map(({ gateMs, batchMs }) => gateMs / batchMs)), 'times', {
    atMost: 1.5,
  });
}
