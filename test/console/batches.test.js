import { HOME_PAGE, visitorOf } from '../support/console.js';
import { claudeLog, importRun, listRecords, recordsIn, say, sha256, unzip } from '../support/replay.js';
import { BATCHES, fullyDrawnAfter } from '../support/runs.js';
import { localServer } from '../support/shared-servers.js';
import { ENDLESS_SKILL } from '../support/skill-files.js';
import t from '../support/tap.js';
import { eventually, succeed } from '../support/teams.js';

const server = await localServer();
const visitor = visitorOf(server);
const PAGE = `${HOME_PAGE}/batches`;
const submit = (path, fields) => visitor.submit(path, fields, { from: `${HOME_PAGE}/traces` });
const ended = (path) =>
  eventually(async () => {
    const page = await visitor.get(path);
    return !page.markup.includes('data-live') && page;
  });
const valuesOf = ({ markup }, name) =>
  [...markup.matchAll(new RegExp(`name="${name}" value="([^"]*)"`, 'g'))].map(([, value]) => value);

const ids = [];
for (const [index, ms] of [400, ...Array.from({ length: 13 }, (_, index) => 200 + 4 * (index % 4))].entries())
  ids.push((await server.upload(fullyDrawnAfter(ms), `cold-${index}`)).id);
await server.upload(fullyDrawnAfter(200), 'other');

t.test(
  'a batch takes all that a filter finds, once, and shows its outlier above the folded rest',
  async (t) => {
    t.match((await visitor.get(PAGE)).text, /There are no batches yet/);
    t.match((await submit(PAGE, { skill: 'startup_analysis' })).text, /Select one or more traces/);
    const form = { skill: 'startup_analysis', all: 'on', q: 'cold', key: 'once' };
    const { location } = await submit(PAGE, form);
    t.equal((await submit(PAGE, form)).location, location);
    const { text, links } = await ended(location);
    t.match(text, /median 130 ms over 14 traces/);
    t.match(text, /1 trace with an outlier\..* #0 cold-0 130 ms 400 ms \S+ ms All 14 traces/);
    t.ok(links.includes(`${HOME_PAGE}/traces/${ids[0]}`));
    t.match((await visitor.get(links.find((link) => link.endsWith('=csv')))).markup, /^ordinal,trace_id/);
    t.match(
      (await visitor.get(PAGE)).text,
      /startup_analysis completed Time to initial display: median 130 ms/,
    );
  },
);

t.test("a Skill's required input is asked for, and the selection kept", async (t) => {
  const asking = await submit(PAGE, { skill: 'trace_section', trace: [ids[2], ids[1]] });
  t.match(asking.text, /on 2 traces.*section \(required\)/);
  const form = { skill: 'trace_section', trace: valuesOf(asking, 'trace'), 'in.section': 'bindApplication' };
  const { location } = await submit(PAGE, form);
  await ended(location);
  const { input } = (await succeed(server.get(`${BATCHES}/${location.split('/').at(-1)}`))).run;
  t.strictSame(
    [input.params, input.traceInputs.map(({ traceId }) => traceId)],
    [{ section: 'bindApplication' }, ids.slice(1, 3)],
  );
});

t.test('a batch that is going shows its progress, holds its traces, and can be cancelled', async (t) => {
  await succeed(server.post('/api/admin/skills', { yaml: Object.values(ENDLESS_SKILL)[0] }));
  const { location } = await submit(PAGE, { skill: 'endless', trace: ids[0] });
  const { actions } = await eventually(async () => {
    const page = await visitor.get(location);
    return /0 of 1 trace analysed/.test(page.text) && page;
  });
  t.match((await submit(`${HOME_PAGE}/traces/${ids[0]}/delete`)).text, /A run is using this trace/);
  await submit(actions[0]);
  t.match((await ended(location)).text, /status is cancelled/);
});

t.test('a replay shows what is still there of what was left out, and leaves that out too', async (t) => {
  const secret = 'the launch of project nightingale is planned for the spring';
  const run = await importRun(
    server,
    claudeLog([say(secret), say(`You said: ${secret}.`, 'assistant'), say('Thanks')]),
  );
  const page = `${HOME_PAGE}/runs/${run}/replay`;
  t.notMatch((await visitor.get(page)).text, /Download/);
  const { id } = (await listRecords(server, run)).find(({ excerpt }) => excerpt === secret);
  t.ok(valuesOf(await submit(`${page}/records`), 'record').includes(id));

  await submit(page, { record: id });
  const leaking = await visitor.get(page);
  t.match(leaking.text, new RegExp(`still there.*1 record with ${secret}`));
  await submit(page, { record: valuesOf(leaking, 'record') });
  const clean = await visitor.get(page);
  t.match(clean.text, /Left out 2 2 ticked.*No 32 characters in a row/);
  t.match((await visitor.get(`${page}?change=true`)).text, /Also left out: 2 of the records/);

  const zip = Buffer.from(
    await (await fetch(server.url + clean.links.find((link) => link.includes('/download')))).arrayBuffer(),
  );
  t.match(clean.text, `--sha256 ${sha256(zip)}`);
  const records = JSON.stringify(recordsIn(await unzip(zip)));
  t.strictSame([records.includes('Thanks'), records.includes('nightingale')], [true, false]);

  const other = `${HOME_PAGE}/runs/${await importRun(server, claudeLog([say('Hello')]))}/replay`;
  t.match((await visitor.get(other)).text, /will replace your preview of another run/);
  await submit(`${page}/discard`, { preview: valuesOf(clean, 'preview') });
  t.match((await visitor.get(page)).text, /^The preview was discarded.*Prepare the preview/);
});

t.test('records come a page at a time, and those ticked on another page stay out', async (t) => {
  const run = await importRun(
    server,
    claudeLog(Array.from({ length: 101 }, (_, index) => say(`Line ${index}`))),
  );
  const page = `${HOME_PAGE}/runs/${run}/replay/records`;
  const first = await submit(page);
  const [ticked] = valuesOf(first, 'record');
  const second = await submit(page, { record: ticked, cursor: valuesOf(first, 'cursor') });
  t.match(second.text, /Also left out: 1 of the records on other pages.*Line 100/);
  t.equal(valuesOf(second, 'record')[0], ticked);
});
