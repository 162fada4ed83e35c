import { HOME_PAGE, signInWithKey, visitorOf } from '../support/console.js';
import { uploadBuild } from '../support/gates.js';
import { fullyDrawnAfter } from '../support/runs.js';
import { launchTrace, sampleTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { localServer, teamServer } from '../support/shared-servers.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { operatorOf, setPolicy, succeed, withNewKey } from '../support/teams.js';
import { blockedTrace } from '../support/tool-scenes.js';

const [server, team] = [await localServer(), await teamServer()];
const TRACES = `${HOME_PAGE}/traces`;
const visitor = visitorOf(server);
const submit = (path, fields) => visitor.submit(path, fields, { from: TRACES });
const file = (name, content = launchTrace()) => new File([content], name);
const pageOf = async (content, name) => `${TRACES}/${(await server.upload(content, name)).id}`;
const namesIn = ({ markup }) => [...markup.matchAll(/aria-label="Select ([^"]*)"/g)].map(([, name]) => name);
const addSkill = (files) => succeed(server.post('/api/admin/skills', { yaml: Object.values(files)[0] }));

t.test('a file that is refused costs no other, and each refusal names its file', async (t) => {
  t.match((await visitor.get(TRACES)).text, /There are no traces yet/);
  t.match((await submit(TRACES, { file: file('', '') })).text, /Choose one or more trace files/);
  const mixed = await submit(TRACES, {
    file: [
      file('a.pftrace'),
      file('empty', ''),
      file('notes.bin', Buffer.alloc(99, 0xff)),
      file('b.pftrace'),
    ],
  });
  t.match(
    mixed.text,
    /2 traces uploaded, 2 refused empty : The file is empty.* notes\.bin : .* a\.pftrace b\.pftrace/,
  );
  t.equal((await submit(TRACES, { file: [file('x', ''), file('y', '')] })).status, 422);
  t.equal((await submit(TRACES, { file: [file('c.pftrace'), file('d.pftrace')] })).location, TRACES);
  const list = await visitor.get(TRACES);
  t.match(list.text, /^2 traces were uploaded/);
  t.strictSame(namesIn(list), ['d.pftrace', 'c.pftrace', 'b.pftrace', 'a.pftrace']);
  t.match(
    (await visitor.open((await submit(TRACES, { file: file('e.pftrace') })).location)).text,
    /^Traces e\.pftrace/,
  );
});

t.test('a file over the quota is refused, and the next is still taken', async (t) => {
  const operator = operatorOf(team, 'uploading');
  const { token } = await withNewKey(team, operator);
  await setPolicy(operator, { quotaPolicy: { maxTraceBytes: launchTrace().length } });
  const files = [file('large', Buffer.alloc(1 << 20)), file('small')];
  const { text } = await (await signInWithKey(team, token)).submit(TRACES, { file: files });
  t.match(
    text,
    /1 trace uploaded, 1 refused large : This workspace takes traces of \d+ bytes at most.* Uploaded small/,
  );
});

t.test('a form that passes the upload limit keeps the files before it', async (t) => {
  const small = visitorOf(await startServer(t, { SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: '16mb' }));
  const files = [file('first'), file('large', Buffer.alloc(16.5 * 2 ** 20)), file('last')];
  const { text } = await small.submit(TRACES, { file: files }, { from: TRACES });
  t.match(
    text,
    /large : The upload is over the limit.* were not read\. Upload them again\. Uploaded first Go/,
  );
});

t.test('traces are found by words of their name, id, hash, contents and source', async (t) => {
  const profile = await server.upload(blockedTrace().content, 'Find Über 100%_cpu.pftrace'.normalize('NFD'));
  const plain = await server.upload(fullyDrawnAfter(222), 'find-cold.pftrace');
  await uploadBuild(server, { 'find_cold_iter000.perfetto-trace': fullyDrawnAfter(223) });
  const found = async (filter) => namesIn(await visitor.get(`${TRACES}?${new URLSearchParams(filter)}`));
  for (const [filter, names] of [
    [{ q: 'COLD  find', from: 'uploads' }, [plain.filename]],
    [{ q: 'find', from: 'builds' }, ['find_cold_iter000.perfetto-trace']],
    [{ q: 'find', holds: 'cpu_samples' }, [profile.filename]],
    [{ q: 'über' }, [profile.filename]],
    [{ q: '%' }, [profile.filename]],
    [{ q: plain.id }, [plain.filename]],
    [{ q: plain.sha256.slice(0, 12) }, [plain.filename]],
    [{ q: 'find absent' }, []],
  ])
    t.strictSame(await found(filter), names, JSON.stringify(filter));
  t.match((await visitor.get(`${TRACES}?q=absent`)).text, /No trace matches/);
});

t.test('a long list is paged, and its filter holds on the next page', async (t) => {
  const names = Array.from({ length: 52 }, (_, index) => `paged-${index}`);
  await submit(TRACES, { file: names.map((name) => file(name)) });
  const first = await visitor.get(`${TRACES}?q=paged`);
  t.match(first.text, /52 traces found/);
  const second = await visitor.get(first.links.find((link) => link.includes('cursor=')));
  t.strictSame([...namesIn(first), ...namesIn(second)], names.toReversed());
});

t.test('the analysis leads with the worst finding, and draws the flame graph of a profile', async (t) => {
  const { text } = await visitor.get(`${await pageOf(sampleTrace())}?wait=true`);
  t.match(text, /Ask The worst finding.*412\.0 ms to initial display/);
  t.match(text, /4 of 122 frames janky/, 'three in the scroll, and the first of the launch');
  const profile = await pageOf(blockedTrace().content);
  t.match(
    (await visitor.get(`${profile}/skills/callstack_analysis?wait=true`)).markup,
    /<figure class="flame">/,
  );
});

t.test('a slow Skill shows a loading page, and all who open it share one run', async (t) => {
  const path = `${await pageOf(fullyDrawnAfter(230))}/skills/startup_analysis`;
  const { engine } = server.services.analysis;
  const withTrace = engine.withTrace.bind(engine);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const started = t.capture(engine, 'withTrace', (...args) => released.then(() => withTrace(...args)));
  const together = await Promise.all([visitor.get(path), visitorOf(server).get(path)]);
  for (const { text, links } of [...together, await visitor.get(path)]) {
    t.match(text, /Running the Skill/);
    t.equal(links.at(-1), `${path}?wait=true`);
  }
  release();
  t.match((await visitor.get(`${path}?wait=true`)).text, /230\.0 ms to full display/);
  t.match((await visitor.get(`${path}?wait=true`)).text, /230\.0 ms to full display/);
  t.equal(started().length, 1);
});

t.test("a Skill's inputs come from its form, each of its own type", async (t) => {
  const inputs = [
    { name: 'wait', type: 'integer', required: true },
    { name: 'ids', type: 'array', default: [1] },
    { name: 'side', type: 'string', enum: ['left', 'right'], default: 'left' },
  ];
  await addSkill(
    skill('typed', {
      inputs,
      steps: [query('echo', 'SELECT ${wait} + 1 AS next, ${side} AS side, 7 IN (${ids}) AS held')],
    }),
  );
  const page = await pageOf(launchTrace());
  t.match((await visitor.get(`${page}/skills?q=typed`)).text, /With a required input typed/);
  const run = (fields) =>
    visitor.get(`${page}/skills/typed?${new URLSearchParams({ wait: true, ...fields })}`);
  t.match((await run({})).text, /wait \(required\).* Run$/);
  t.match((await run({ 'in.wait': 41, 'in.ids': '[5, 7]', 'in.side': '' })).text, /next side held 42 left 1/);
  t.match(await run({ 'in.wait': 'soon' }), {
    status: 400,
    text: /must be a whole number/,
    markup: /value="soon"/,
  });
});

t.test('SQL gives exact values, and a link only fills it in', async (t) => {
  const page = `${await pageOf(launchTrace())}/sql`;
  const sql = "SELECT 1234567.891 AS a, 9007199254740993 AS b, NULL AS c, '=1+1' AS d";
  t.notMatch((await visitor.get(`${page}?${new URLSearchParams({ sql })}`)).text, /1 row/);
  t.match((await submit(page, { sql })).text, /1 row\. a b c d 1234567\.891 9007199254740993 NULL =1\+1/);
  t.equal(
    (await submit(page, { sql, as: 'csv' })).markup,
    "a,b,c,d\r\n1234567.891,9007199254740993,,'=1+1\r\n",
  );
  t.match(await submit(page, { sql: 'SELECT * FROM absent' }), {
    status: 400,
    text: /FROM absent.*no such table/,
  });
  t.match(
    (await submit(page, { sql: 'SELECT * FROM android_startups WHERE 0' })).text,
    /Included for you: android\.startup\.startups.*gave no rows/,
  );
  const many =
    'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500) SELECT i FROM n';
  t.match(
    (await submit(page, { sql: many })).text,
    /1,500 rows\. The first 1,000 are shown.* 999 1000 Tables/,
  );
  t.match(
    (await submit(`${page}/tables`, { sql, find: 'android_startups' })).text,
    /1234567.*android_startups .* startup_id/,
  );
});

t.test('people are offered only what they may do', async (t) => {
  const operator = operatorOf(team, 'offering');
  const page = `${TRACES}/${(await operator.upload(launchTrace())).id}`;
  async function offers(scopes) {
    const person = await signInWithKey(
      team,
      (await withNewKey(team, operator, { scopes, ownerUserId: 'another' })).token,
    );
    const [list, trace] = [await person.get(TRACES), await person.get(`${page}/skills`)];
    return [...list.actions, ...trace.actions, ...trace.links.filter((link) => link.endsWith('/questions'))];
  }
  t.strictSame(await offers('trace:read'), []);
  t.strictSame(await offers('trace:read,trace:write,agent:run'), [
    TRACES,
    `${HOME_PAGE}/batches`,
    `${page}/questions`,
  ]);
  t.strictSame(await offers('trace:read,trace:delete_any'), [`${page}/delete`]);

  const asker = await signInWithKey(team, (await withNewKey(team, operator, { scopes: 'agent:run' })).token);
  t.equal((await asker.get(`${page}/questions`)).status, 403, 'asking alone does not show a trace');
});
