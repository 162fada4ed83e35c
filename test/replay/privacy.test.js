// Replays among users and tenants: who may make one, what it must not hold, and when its rows go.
import { join } from 'node:path';
import { ask } from '../support/agent.js';
import { callTool, startMockModel } from '../support/model.js';
import {
  claudeLog,
  EXPORTING,
  exportRun,
  importRun,
  listRecords,
  prepare,
  REPLAY,
  say,
  sha256,
  stringsIn,
  TEAM_PREVIEWS,
  tryImport,
  tryPreview,
} from '../support/replay.js';
import { MARKER, placeOf, SAMPLE_APP } from '../support/sample-app.js';
import { APP, launchTrace } from '../support/scenes.js';
import { serverStarter, startServer } from '../support/server.js';
import { article, indexed, indexedWiki, scratchFolder, writeTree } from '../support/source-trees.js';
import t from '../support/tap.js';
import {
  eventually,
  inDatabase,
  OPERATOR_KEY,
  operatorOf,
  purgeTenant,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';

const root = scratchFolder();
const model = await startMockModel(t);
const server = await startServer(t, {
  ...model.settings(),
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_CODEBASE_ROOTS: root,
  SMARTPERFETTO_KNOWLEDGE_ROOTS: root,
});
const rowsOf = (table, tenantId) =>
  inDatabase(server, `SELECT * FROM ${table} WHERE tenant_id = '${tenantId}'`);

t.test("a private run's replay has the place and none of the text, and is its creator's alone", async (t) => {
  const operator = operatorOf(server, 'private');
  const [WIKI_MARKER, QUESTION_MARKER] = ['wombat_marker_7', 'numbatmarker'];
  const slice = `performCreate:${APP}.MainActivity`;
  const trace = await operator.upload(launchTrace({}, ({ app }) => app.main.slice(slice, 71, 18)));
  const app = await indexed(operator, writeTree(join(root, 'app'), SAMPLE_APP), { sendToProvider: true });
  const page = article(
    { title: 'Disk', status: 'verified' },
    `Reading the disk delays a launch, ${WIKI_MARKER}.`,
  );
  const wiki = await indexedWiki(operator, writeTree(join(root, 'wiki'), { 'src/io.md': page }));
  const steps = [
    callTool('resolve_symbol', { name: slice }),
    { ...callTool('search_sources', { query: `disk ${MARKER}`, kind: 'wiki' }), content: `I saw ${MARKER}.` },
    callTool('invoke_skill', { skillId: 'startup_analysis' }),
  ];
  model.script(({ toolResults }) => {
    if (toolResults.length < steps.length) return steps[toolResults.length];
    const [code, prose] = toolResults.map((result) => JSON.parse(result).places?.[0]);
    return `See ${code.filePath}:${code.line}.\n${code.text}\n${prose.text}`;
  });
  const { runId } = await ask(operator, {
    traceId: trace.id,
    query: `Why is the launch slow, ${QUESTION_MARKER}?`,
    options: { codebaseIds: [app.id], codeAwareMode: 'provider_send', knowledgeSourceIds: [wiki.id] },
  });
  t.match(model.requests.at(-1).toolResults, [MARKER, WIKI_MARKER], 'the model did read it');

  const whole = await exportRun(operator, runId, {}, TEAM_PREVIEWS);
  t.match(whole.kept.find(({ kind }) => kind === 'conclusion').body, placeOf('onCreate'));
  const partial = await exportRun(operator, runId, { exclude_categories: ['tools'] }, TEAM_PREVIEWS);
  const shown = [whole, partial].map(({ preview, files, records }) => [
    preview,
    Object.values(files).map(String),
    records,
  ]);
  t.notMatch(
    stringsIn([shown, await listRecords(operator, runId)]).join('\n'),
    new RegExp([MARKER, WIKI_MARKER, QUESTION_MARKER, 'delays a launch', root].join('|'), 'i'),
  );

  const colleague = await withNewKey(server, operator, { scopes: '*', ownerUserId: null });
  t.equal((await tryPreview(colleague, runId, {}, TEAM_PREVIEWS)).status, 404);
  t.equal((await colleague.get(`${REPLAY}/runs/${runId}/records`)).status, 404);
  await inDatabase(server, `UPDATE runs SET kind = 'curation' WHERE id = '${runId}'`);
  t.equal((await tryPreview(operator, runId, {}, TEAM_PREVIEWS)).status, 404, 'a kind that has no replay');
});

t.test('an import expires by its last addition, and a preview outlasts it', async (t) => {
  const operator = operatorOf(server, 'retention');
  const lines = [say('Old')];
  const [idle, growing] = [
    await importRun(operator, claudeLog(lines, 'idle')),
    await importRun(operator, claudeLog(lines, 'growing')),
  ];
  const { preview, download } = await prepare(operator, idle, {}, TEAM_PREVIEWS);
  await inDatabase(
    server,
    `UPDATE runs SET created_at = now() - interval '10 days', completed_at = now() - interval '10 days' WHERE tenant_id = 'retention'`,
  );
  await importRun(operator, claudeLog(lines, 'idle'));
  await importRun(operator, claudeLog([...lines, say('New')], 'growing'));
  await succeed(
    operator.patch(`${WORKSPACES}/default-workspace/policies`, {
      retentionPolicy: { reportRetentionDays: 9 },
    }),
  );
  await eventually(async () => (await rowsOf('runs', 'retention')).length < 2);
  t.strictSame(
    (await rowsOf('replay_lines', 'retention')).map(({ run_id }) => run_id),
    [growing, growing],
  );
  t.equal(sha256((await operator.get(download)).body), preview.zip_sha256);
});

t.test("a tenant's export holds its imports, and its purge leaves neither them nor a preview", async (t) => {
  const operator = operatorOf(server, 'leaving');
  const texts = Array.from({ length: 150 }, (_, index) => `Line ${index}`);
  const run = await importRun(operator, claudeLog(texts.map((text) => say(text))));
  const { preview, download } = await prepare(operator, run, {}, TEAM_PREVIEWS);
  await succeed(operator.get(download));

  const { bundle } = await succeed(operator.get('/api/export/tenant'));
  t.hasStrict(bundle, { runs: [{ id: run, kind: 'import' }], manifest: { importedLineCount: 150 } });
  t.strictSame(
    bundle.importedLines.map(({ runId, data }) => [runId, data[0].body]),
    texts.map((text) => [run, text]),
  );
  t.hasStrict(
    bundle.auditEvents.find(({ action }) => action === 'downloadTeamReplayArchive'),
    { category: 'export' },
  );

  await succeed(operator.post('/api/tenant/tombstone', { confirmTenantId: 'leaving' }));
  t.equal((await tryImport(operator, claudeLog([say('Late')]))).status, 423);
  t.ok(server.stores.files().includes(preview.zip_sha256));
  t.hasStrict(await purgeTenant(server, 'leaving'), {
    proof: { deletedCounts: { replay_lines: 150, replay_previews: 1 } },
  });
  t.notOk(server.stores.files().includes(preview.zip_sha256));
});

t.test('in a team each user has one preview, on any replica', async (t) => {
  const settings = { SMARTPERFETTO_API_KEY: OPERATOR_KEY };
  const start = await serverStarter(t);
  const second = await start.here(settings);
  // Only PostgreSQL has replicas.
  const first = process.env.TEST_DATABASE_URL ? await start(settings) : second;
  const operator = operatorOf(first, 'team');
  const colleague = await withNewKey(first, operator, { scopes: '*', ownerUserId: null });
  const id = await importRun(operator, claudeLog([say('Hello')]));
  t.equal((await tryPreview(first, id)).status, 401, 'the loopback path needs a credential too');

  const { preview, path, download } = await prepare(operator, id, {}, TEAM_PREVIEWS);
  const elsewhere = second.as(operator.headers);
  t.equal((await tryPreview(elsewhere, id, {}, TEAM_PREVIEWS)).status, 409);
  t.equal((await tryPreview(colleague, id, {}, TEAM_PREVIEWS)).status, 201);
  t.strictSame(
    [(await colleague.delete(path, EXPORTING)).status, (await colleague.get(path)).status],
    [204, 410],
  );
  if (second !== first) await first.stop();
  t.equal(sha256((await elsewhere.get(download)).body), preview.zip_sha256);
  t.match((await elsewhere.get(`${path}/files/zh-CN/index.html`)).body.toString(), /lang="zh-CN"/);
});
