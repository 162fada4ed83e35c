import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { ASYNC, BATCHES, fullyDrawnAfter, readEvents, runBatch, uploadAll } from '../support/runs.js';
import { launchTrace } from '../support/scenes.js';
import { serverStarter, startServer } from '../support/server.js';
import { ENDLESS_SKILL } from '../support/skill-files.js';
import t from '../support/tap.js';

const catalog = new Catalog(ENDLESS_SKILL);
const spreadOf = (metrics, key = 'startup.fully_drawn_ms') => metrics.find((metric) => metric.key === key);
const streamOf = (run) => `${BATCHES}/${run.id}/stream`;

t.test('a run ends at its deadline, with what it had finished', async (t) => {
  const strict = await startServer(t, { SMARTPERFETTO_RUN_TIMEOUT_MS: '6000' }, catalog);
  const run = await runBatch(strict, await uploadAll(strict, [launchTrace(), fullyDrawnAfter(200)]), {
    skillId: 'endless',
    maxConcurrency: 1,
  });
  t.hasStrict(run, {
    status: 'failed',
    error: { code: 'run_deadline_exceeded' },
    aggregate: { limitations: ['Only 1 of 2 traces have been analysed.'] },
  });
  t.match((await readEvents(strict, streamOf(run))).at(-1), {
    event: 'run_failed',
    data: { error: { message: /SMARTPERFETTO_RUN_TIMEOUT_MS/ } },
  });
});

t.test('a batch outlives kill -9 and SIGTERM, with no result lost or doubled', async (t) => {
  const start = await serverStarter(t);
  let current = await start();
  const times = Array.from({ length: 40 }, (_, index) => 200 + index);
  const run = await runBatch(
    current,
    await uploadAll(
      current,
      times.map((ms) => fullyDrawnAfter(ms)),
    ),
    { maxConcurrency: 1 },
    ASYNC,
  );
  const seen = [];
  const resume = async (isLast) =>
    seen.push(
      ...(await readEvents(current, streamOf(run), {
        headers: { 'last-event-id': String(seen.length) },
        isLast,
      })),
    );
  for (const [signal, finished] of [
    ['SIGKILL', 8],
    ['SIGTERM', 22],
  ]) {
    await resume(({ data }) => data?.finished >= finished);
    await current.stop(signal);
    current = await (signal === 'SIGKILL' ? start() : start.here());
  }
  await resume();

  t.strictSame(
    seen,
    await readEvents(current, streamOf(run)),
    'the resumed stream missed and repeated nothing',
  );
  const ofType = (type) => seen.filter(({ event }) => event === type).map(({ data }) => data);
  t.strictSame(
    ofType('run_started').map(({ attempt }) => attempt),
    [1, 2, 3],
    'both interruptions came in mid-run',
  );
  t.strictSame(
    ofType('trace_finished').map(({ ordinal }) => ordinal),
    times.map((_, index) => index),
  );
  t.strictSame(ofType('run_completed'), [{ runId: run.id, status: 'completed' }]);
  const { perTrace } = (await current.get(`${BATCHES}/${run.id}`)).body.run;
  t.strictSame(
    perTrace.map(({ metrics }) => spreadOf(metrics).value),
    times,
  );
});
