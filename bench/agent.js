import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { AGENT } from '../test/support/agent.js';
import { macrobenchmarkIterations, readData } from '../test/support/real-data.js';
import { distinctCopy, median, report, timed } from './measure.js';

const ROUNDS = 41;
const STREAMS = 200;

export async function agent({ url, client }) {
  const open = async ({ runId }) => (await once(get(`${url}${AGENT}/runs/${runId}/stream`), 'response'))[0];
  const start = (traceId, query) => client.post(`${AGENT}/analyze`, { traceId, query });

  for (const [label, content, query] of [
    ['launch', macrobenchmarkIterations()[0].content, 'Why is startup slow?'],
    ['scroll', readData('traces/nowinandroid-scroll.perfetto-trace'), 'Why is scrolling janky?'],
  ]) {
    console.log(
      `A built-in answer on a real ${label}, against the Skills that it ran, each on a new upload; the median of ${ROUNDS}`,
    );
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) {
      let stream;
      const asked = await client.upload(distinctCopy(content));
      const answer = await timed(async () => (stream = await text(await open(await start(asked, query)))));
      const calls = [...stream.matchAll(/^event: agent_task_dispatched\ndata: (.*)/gm)].map(
        ([, json]) => JSON.parse(json).data.args,
      );
      const traceId = await client.upload(distinctCopy(content));
      const skills = await timed(async () => {
        for (const { skillId, params } of calls.filter((call) => call.skillId))
          await client.post(`/api/skills/execute/${skillId}`, { traceId, params });
      });
      for (const id of [asked, traceId]) await fetch(`${url}/api/traces/${id}`, { method: 'DELETE' });
      // The first round warms up.
      if (round > 0) rounds.push({ answer, skills });
    }
    report('the Skills', median(rounds.map(({ skills }) => skills)), 'ms');
    report('the answer', median(rounds.map(({ answer, skills }) => answer / skills)), 'times', {
      atMost: 1.3,
    });
  }

  console.log(`${STREAMS} streams on one run`);
  const run = await start(
    await client.upload(distinctCopy(readData('traces/nowinandroid-scroll.perfetto-trace'))),
    'What is wrong?',
  );
  const streams = await Promise.all(Array.from({ length: STREAMS }, async () => text(await open(run))));
  const idsIn = (stream) => stream.match(/^id: \d+$/gm);
  const all = idsIn(await text(await open(run)));
  assert.equal(new Set(all).size, all.length);
  report(
    'opened while it was going',
    streams.filter((stream) => /^data: .*"status":"(pending|running)"/m.test(stream.split('\n\n')[1])).length,
    'streams',
  );
  report(
    `got each of its ${all.length} events once, in order`,
    streams.filter((stream) => idsIn(stream).join() === all.join()).length,
    'streams',
    { atLeast: STREAMS },
  );
}
