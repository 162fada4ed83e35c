// One batch of two versions, through the API, the report, the console and a replay.
import { join } from 'node:path';
import { runCommand } from '../support/command.js';
import { HOME_PAGE, visitorOf } from '../support/console.js';
import { noisyLaunch } from '../support/planted.js';
import { editBody, exportRun, withEditedRecords } from '../support/replay.js';
import { BATCHES, readEvents, runBatch, uploadAll, WORKSPACE } from '../support/runs.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';

const MARKUP = '<b>4.2';
const server = await localServer();
const ids = await uploadAll(
  server,
  Array.from({ length: 12 }, (_, index) => noisyLaunch(index + 1, { io: index < 6 ? 0 : 80 })),
);
for (const [index, id] of ids.entries())
  await succeed(server.patch(`${WORKSPACE}/traces/${id}`, { tags: { version: index < 6 ? '4.1' : MARKUP } }));
const [pooled, grouped] = [
  await runBatch(server, ids),
  await runBatch(server, ids, { groupBy: ['version'] }),
];
const HALVES = [
  [0, 1, 2, 3, 4, 5],
  [6, 7, 8, 9, 10, 11],
];

t.test('the API gives groups, clusters and the slow tail', async (t) => {
  const { clusters, clusteredBy } = pooled.aggregate.metrics.find(
    ({ key }) => key === 'startup.first_frame_ms',
  );
  t.strictSame([clusters.map(({ ordinals }) => ordinals), clusteredBy], [HALVES, ['version']]);
  t.strictSame(
    Object.fromEntries(grouped.aggregate.groups.map(({ tags, ordinals }) => [tags.version, ordinals])),
    { 4.1: HALVES[0], [MARKUP]: HALVES[1] },
  );
  const { slowTail } = pooled.aggregate;
  t.hasStrict(slowTail, { basis: 'cluster', causes: [{ slice: 'Settings.load', state: 'io' }] });
  t.ok(Math.abs(slowTail.causes[0].deltaMs - 80) < 4);
  t.hasStrict((await readEvents(server, `${BATCHES}/${pooled.id}/stream`)).at(-2), { data: { slowTail } });
  t.match(await server.post(BATCHES, { skillId: 'startup_analysis', traceIds: ids, groupBy: ['verison'] }), {
    status: 400,
    body: { code: 'invalid_batch_trace_request', error: /grouped by: device, version/ },
  });
});

t.test('the console leads with the clusters, links a cause to Perfetto, and regroups', async (t) => {
  const visitor = visitorOf(server);
  const page = await visitor.get(`${HOME_PAGE}/batches/${pooled.id}`);
  t.match(page.markup, /<h1>Time to initial display falls into 2 clusters, by version\.<\/h1>/);
  const { traceId, ts } = pooled.aggregate.slowTail.causes[0].location;
  t.ok(page.links.some((link) => link.startsWith(`${HOME_PAGE}/traces/${traceId}/perfetto?ts=${ts}`)));
  const regrouped = await visitor.get(page.links.find((link) => link.endsWith('by=version')));
  t.match(regrouped.text, /Time to initial display by version: .*Medians.*Settings\.load waits for disk IO/);
  t.notOk([page, regrouped].some(({ markup }) => markup.includes(MARKUP)));
});

t.test("groups' charts share their axes, and a finding names the group that has it", async (t) => {
  const pageOf = ({ id }) => visitorOf(server).get(`${HOME_PAGE}/batches/${id}`);
  const chartsOf = ({ markup }) => markup.match(/<h3>Time to initial display[^]*?<\/svg>/g);
  const mediansOf = (chart) =>
    [...chart.matchAll(/class="good"[^>]* x1="([\d.]+)%/g)].map(([, x]) => Number(x));
  const page = await pageOf(grouped);
  const medians = chartsOf(page)
    .flatMap(mediansOf)
    .sort((a, b) => a - b);
  t.ok(medians[0] < 30 && medians[1] > 70, 'the planted 80 ms set them apart');
  t.strictSame(mediansOf(chartsOf(await pageOf(pooled))[0]), medians, 'ungrouped, each cluster has its own');
  t.match(page.text, /In 6 of 12 traces, all in the group <b>4\.2\./);
});

t.test('their replays verify, unless a tag was changed', async (t) => {
  const verify = (zip) => runCommand(['replay', 'verify', join(t.testdir({ 'run.zip': zip }), 'run.zip')]);
  for (const { id } of [pooled, grouped]) {
    const { zip, files } = await exportRun(server, id);
    t.match(await verify(zip), { status: 0 });
    const edited = await withEditedRecords(files, (record) => {
      if (record.kind === 'tool_call')
        editBody(record, (call) => (call.tags.version = call.tags.version === '4.1' ? MARKUP : '4.1'));
    });
    t.match(await verify(edited), { status: 1, stdout: /the conclusion/ });
  }

  const { label, min, p50, max } = pooled.aggregate.metrics.find(
    ({ key }) => key === 'startup.first_frame_ms',
  );
  const [low, middle, high] = [min, p50, max].map((ms) => `${ms.toFixed(1)} ms`);
  const asReleased = await withEditedRecords((await exportRun(server, pooled.id)).files, (record) => {
    if (record.kind === 'conclusion')
      record.body = `${label}: median ${middle} over 12 traces, from ${low} to ${high}.`;
  });
  t.match(await verify(asReleased), { status: 0 }, 'the first release pooled clusters');
});
