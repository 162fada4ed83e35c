import assert from 'node:assert/strict';
import { percentile } from '../test/support/numbers.js';
import { launchTrace } from '../test/support/scenes.js';
import { longRecording } from './long-recording.js';
import { distinctCopy, healthTimesDuring, median, report, timed, watchMemory } from './measure.js';
import { withNewServer } from './servers.js';

const ROUNDS = 3;

async function uploadAndAnalyse(client, content) {
  const run = await client.run('startup_analysis', await client.upload(content));
  assert.equal(run.sections.get_startups.data[0].ttid_ms, 130);
}

/** On a new server, warmed up by a small trace, so that no earlier trace has left it memory to reuse. */
const measure = (content) =>
  withNewServer({}, async ({ client, url, pid }) => {
    const small = longRecording(5e6);
    for (let round = 0; round < 3; round++) await uploadAndAnalyse(client, distinctCopy(small));
    const growth = watchMemory(pid);
    let ms;
    const health = await healthTimesDuring(
      url,
      async () => (ms = await timed(() => uploadAndAnalyse(client, content))),
    );
    return { ms, megabytes: growth(), health };
  });

export async function largeTraces() {
  console.log(`Upload and startup_analysis of built traces; the median of ${ROUNDS} rounds`);
  const contents = [longRecording(50e6), longRecording(500e6)];
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push({ small: await measure(contents[0]), large: await measure(contents[1]) });
  const typical = (size, figure) => median(rounds.map((round) => round[size][figure]));
  report('500 MB', typical('large', 'ms') / 1000, 's');
  report('500 MB against 50 MB', typical('large', 'ms') / typical('small', 'ms'), 'times', { atMost: 12 });
  report('memory for 500 MB', typical('large', 'megabytes'), 'MB');
  report('against 50 MB', typical('large', 'megabytes') / typical('small', 'megabytes'), 'times', {
    atMost: 12,
  });
  const health = rounds.flatMap(({ large }) => large.health);
  report(`/health at p99 meanwhile, of ${health.length}`, percentile(health, 99), 'ms', { atMost: 100 });
}

/** The engine shares the process, and starts once the last byte has come. So memory is read just before that. */
export async function largeUpload({ client, pid }) {
  console.log('An upload of a built trace of 1 GB');
  await uploadAndAnalyse(client, launchTrace());
  const content = longRecording(1e9);
  const growth = watchMemory(pid);
  const beforeTheEnd = () => report("the server's memory grows by", growth(), 'MB', { atMost: 100 });
  const outcome = await client.upload(content, beforeTheEnd).then(
    () => 'it is stored',
    (error) => `it is refused: ${error.message}`,
  );
  console.log(`  Then ${outcome}`);
}
