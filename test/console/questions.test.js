import { cite } from '../support/agent.js';
import { HOME_PAGE, visitorOf } from '../support/console.js';
import { callTool, failWith, startMockModel } from '../support/model.js';
import { launchTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { eventually, succeed } from '../support/teams.js';

const model = await startMockModel(t);
const server = await startServer(t, model.settings());
const visitor = visitorOf(server);
const TRACE = `${HOME_PAGE}/traces/${(await server.upload(launchTrace())).id}`;
const submit = (path, fields) => visitor.submit(path, fields, { from: `${HOME_PAGE}/traces` });
const ask = async (text, path = `${TRACE}/questions`) => (await submit(path, { query: text })).location;
const pageWith = (path, words) =>
  eventually(async () => {
    const page = await visitor.get(path);
    return words.test(page.text) && page;
  });

t.test('a citation leads to its cell, in a row that no table would show', async (t) => {
  const sql =
    'WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 299) SELECT i, i * 3 AS tripled FROM n';
  model.script(({ toolResults: [result] }) =>
    result
      ? `It is 750 ${cite(result, 'tripled', 250)}.\n  - Or 5 ${cite(result, 'tripled', 999)}.`
      : callTool('execute_sql', { sql }),
  );
  const { markup, text, links } = await pageWith(await ask('What is it?'), /Cited cells/);
  t.strictSame(
    links.filter((link) => link.startsWith('#')),
    ['#cell-1', '#cell-2'],
  );
  t.match(markup, /<td[^>]*>250<\/td><td[^>]*><mark id="cell-1"><b>\[1]<\/b>&nbsp;750</);
  t.match(text, /does not bear out.*1 of 300 rows.*\[2] &nbsp;\S+:999:tripled] no such cell/);
  t.notMatch(markup, / style=/, 'the policy would refuse it');
});

t.test('a question shows its steps while it runs, can be stopped, and asked again', async (t) => {
  const held = new Promise((resolve) => t.teardown(() => resolve('')));
  model.script(({ toolResults }) =>
    toolResults[0] ? held : callTool('invoke_skill', { skillId: 'startup_analysis' }),
  );
  const path = await ask('Why so slow?');
  const { markup } = await pageWith(path, /Calling invoke_skill: startup_analysis Looking at the trace/);
  t.match(markup, /<noscript><meta http-equiv="refresh"/);
  await submit(`${path}/cancel`, { run: /name="run" value="([^"]*)"/.exec(markup)[1] });
  t.match((await visitor.get(path)).text, /It was stopped before it had an answer\. Ask again Why so slow\?/);

  model.script(() => failWith(401));
  await eventually(() => ask('And now?', path));
  t.match((await pageWith(path, /Ask again And now/)).markup, /class="note bad"/);
});

t.test("a model's own question takes a reply, and earlier answers stay at hand", async (t) => {
  model.script(({ prompt }) =>
    prompt.startsWith('The shop') ? 'Then the shop it is.' : callTool('ask_user', { message: 'Which app?' }),
  );
  const path = await ask('Is it slow?');
  await pageWith(path, /Which app\? Your reply/);
  await ask('The shop', path);
  const { links } = await pageWith(path, /Then the shop it is\. Follow up/);
  const earlier = await visitor.get(links.find((link) => link.includes('?run=')));
  t.match(earlier.text, /Which app\?$/);
  t.match((await visitor.get(`${TRACE}/questions`)).text, /You asked before .* The shop 2 questions/);
  t.match((await submit(path, { query: ' ' })).text, /Type a question/);
});

t.test("opening a Skill's page asks no model, and its form does", async (t) => {
  const steps = [
    query('facts', 'SELECT 7 AS locks'),
    { id: 'words', type: 'ai_summary', prompt: 'Sum up.', inputs: ['facts'], display: true },
  ];
  await succeed(server.post('/api/admin/skills', { yaml: Object.values(skill('worded', { steps }))[0] }));
  model.script(() => 'All is well.');
  const path = `${TRACE}/skills/worded`;
  t.ok((await visitor.get(`${path}?wait=true`)).actions.includes(path));
  t.equal(model.requests.length, 0);
  t.match((await submit(path)).text, /All is well/);
});

t.test('an answer outlives its trace', async (t) => {
  model.script(() => 'Nothing to see.');
  const path = await ask('Anything?');
  await pageWith(path, /Nothing to see/);
  await submit(`${TRACE}/delete`);
  t.match((await visitor.get(path)).text, /Nothing to see\. Its trace is no longer there/);
});
