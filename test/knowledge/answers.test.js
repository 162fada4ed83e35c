// From a slow slice to its line, and what a private run may send and keep.
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { AGENT, ask, dataOf } from '../support/agent.js';
import { callTool, failWith, NO_MODEL, startMockModel } from '../support/model.js';
import { readEvents, WORKSPACE } from '../support/runs.js';
import { MARKER, placeOf, SAMPLE_APP } from '../support/sample-app.js';
import { APP, launchTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import {
  article,
  CODEBASES,
  indexed,
  indexedWiki,
  scratchFolder,
  writeTree,
} from '../support/source-trees.js';
import t from '../support/tap.js';
import { eventually, inDatabase, refusal, succeed } from '../support/teams.js';

const [CREATE, SECTION] = [`performCreate:${APP}.MainActivity`, 'load the feed'];
const [WIKI_MARKER, QUESTION_MARKER] = ['wombat_marker_7', 'numbatmarker'];
const WIKI_PROSE = '主线程等待磁盘会拖慢冷启动';
const PRIVATE = new RegExp([MARKER, WIKI_MARKER, WIKI_PROSE, QUESTION_MARKER].join('|'), 'i');

const root = scratchFolder();
const model = await startMockModel(t);
let logged = '';
const server = await startServer(
  t,
  {
    ...NO_MODEL,
    SMARTPERFETTO_CODEBASE_ROOTS: root,
    SMARTPERFETTO_KNOWLEDGE_ROOTS: root,
    SMARTPERFETTO_LOG_LEVEL: 'debug',
  },
  undefined,
  new Writable({ write: (line, _encoding, done) => done(null, (logged += line)) }),
);
const providerId = (await succeed(server.post(`${WORKSPACE}/providers`, model.profile()))).provider.id;
const { id: traceId } = await server.upload(
  launchTrace({}, ({ app }) => app.main.slice(CREATE, 71, 18).slice(SECTION, 72, 10).runs(20, 130)),
);
const appFolder = writeTree(join(root, 'app'), SAMPLE_APP);
const codebase = (sendToProvider) => indexed(server, appFolder, { sendToProvider });
const wiki = await indexedWiki(
  server,
  writeTree(join(root, 'wiki'), {
    'src/io.md': article(
      { title: 'Disk', status: 'verified' },
      `${WIKI_PROSE}。See thread_state, ${WIKI_MARKER}.`,
    ),
  }),
);

const query = `Why is the launch slow, ${QUESTION_MARKER}?`;
const askModel = (options, fields) => ask(server, { traceId, query, providerId, options, ...fields });
const sending = ({ id }) => ({ codebaseIds: [id], codeAwareMode: 'provider_send' });
const LOOK_UPS = [
  callTool('resolve_symbol', { name: CREATE }),
  callTool('search_sources', { query: 'user profile', kind: 'source' }),
];

/** Gives the replies in turn. A function is given the tool results so far. */
function script(...replies) {
  model.script(({ toolResults }) => {
    const reply = replies[Math.min(toolResults.length, replies.length - 1)];
    return typeof reply === 'function' ? reply(toolResults.map((result) => JSON.parse(result))) : reply;
  });
}
const pointToFirstPlace = ([{ places }]) => `The time goes in ${places[0].filePath}:${places[0].line}.`;
const sentMarker = () => JSON.stringify(model.requests).includes(MARKER);

t.test('the built-in analyst names the line of each slow slice, with no consent', async (t) => {
  const [unconsented, consented] = [await codebase(false), await codebase(true)];
  for (const options of [{ codebaseIds: [unconsented.id] }, sending(consented)]) {
    const { conclusion } = (await ask(server, { traceId, query, options })).result;
    t.match(conclusion, `"${CREATE}": ${placeOf('onCreate')}`);
    t.match(conclusion, `"${SECTION}": ${placeOf('section')}`);
    t.notMatch(conclusion, 'withheld');
  }
  const { conclusion } = (await ask(server, { traceId, query: 'Why is the launch slow?' })).result;
  t.notMatch(conclusion, /MainActivity\.kt|In the source/, 'nothing is selected implicitly');

  const { codebase: unindexed } = await succeed(
    server.post(`${CODEBASES}/register`, { rootPath: appFolder }),
  );
  const { result } = await ask(server, { traceId, query, options: { codebaseIds: [unindexed.codebaseId] } });
  t.match(result.conclusion, /## In the source\n\n- No name .* reindex/);
});

t.test('without consent a model gets the line and none of the text', async (t) => {
  const [unconsented, consented] = [await codebase(false), await codebase(true)];
  for (const { id } of [unconsented, consented]) {
    script(...LOOK_UPS, pointToFirstPlace);
    const { result } = await askModel({ codebaseIds: [id] });
    t.equal(result.conclusion, `The time goes in ${placeOf('onCreate')}.`);
    t.strictSame([model.requests.length, sentMarker()], [3, false]);
  }

  script(...LOOK_UPS, 'Done.');
  const refused = await server.post(`${AGENT}/analyze`, {
    traceId,
    query,
    providerId,
    options: sending(unconsented),
  });
  t.hasStrict(refused, { status: 409, body: { code: 'ANALYSIS_CONTEXT_CODEBASE_NOT_CONSENTED' } });
  t.equal(model.requests.length, 0);

  await askModel({ ...sending(consented), codeAwareMode: 'off' }, { query: 'Why is the launch slow?' });
  t.notOk(model.requests[0].toolNames.includes('resolve_symbol') || sentMarker(), 'off offers no look-up');
});

t.test('consent is checked again at each look-up, and ends the session', async (t) => {
  const app = await codebase(true);
  async function withdrawAndResolve() {
    await succeed(server.patch(`${app.url}/consent`, { sendToProvider: false }));
    await succeed(server.patch(`${wiki.url}/consent`, { sendToProvider: false }));
    return LOOK_UPS[0];
  }
  const readWiki = callTool('search_sources', { query: '磁盘', kind: 'wiki' });
  script(
    callTool('resolve_symbol', { name: `${APP}.Handler.loadUserProfile` }),
    withdrawAndResolve,
    LOOK_UPS[1],
    readWiki,
    'Done.',
  );
  const { sessionId } = await askModel({ ...sending(app), knowledgeSourceIds: [wiki.id] });
  const [before, after, searched, passages] = model.requests
    .at(-1)
    .toolResults.map((result) => JSON.parse(result).places);
  t.match(before[0].text, 'disk.read(id)');
  t.equal(`${after[0].filePath}:${after[0].line}`, placeOf('onCreate'));
  t.strictSame([searched.length, passages, sentMarker()], [2, [], false]);

  const next = await server.post(`${AGENT}/analyze`, { sessionId, traceId, query: 'And why?' });
  t.hasStrict(next, { status: 409, body: { code: 'ANALYSIS_CONTEXT_CODEBASE_NOT_CONSENTED' } });
  await succeed(server.patch(`${wiki.url}/consent`, { sendToProvider: true }));
});

t.test('with consent a model reads the text, and nothing keeps what it repeats', async (t) => {
  const options = { ...sending(await codebase(true)), knowledgeSourceIds: [wiki.id] };
  const quoting = (results) => [results[0].places[0].text, results[1].places[0].text].join('\n');
  script(
    LOOK_UPS[0],
    { ...callTool('search_sources', { query: `磁盘 ${MARKER}`, kind: 'wiki' }), content: `I saw ${MARKER}.` },
    callTool('execute_sql', { sql: `SELECT 1 AS one\n--${MARKER}` }),
    callTool('execute_sql', { sql: `SELECT 1 AS\n${WIKI_MARKER}` }),
    callTool('invoke_skill', { skillId: MARKER }),
    callTool('execute_sql', { sql: 'SELECT count(*) AS states FROM thread_state' }),
    callTool(MARKER),
    callTool('invoke_skill', { skillId: 'startup_analysis' }),
    (results) =>
      `${pointToFirstPlace(results)} It is _${MARKER.toUpperCase()}_ and ${WIKI_MARKER}-like:\n${quoting(results)}`,
  );
  const run = await askModel(options);
  const outcomes = model.requests.at(-1).toolResults.map((result) => JSON.parse(result).error?.code ?? 'ok');
  const no = 'invalid_parameter';
  t.strictSame(outcomes, ['ok', 'ok', no, no, no, 'ok', no, 'ok']);
  t.match(model.requests.at(-1).toolResults.slice(0, 2), [MARKER, WIKI_PROSE], 'the model did read it');
  t.match(run.result.conclusion, `${placeOf('onCreate')}. It is _[withheld]_ and [withheld]`);
  t.match(JSON.parse(dataOf(run.events, 'agent_response')[0].result), {
    sha256: /^[\da-f]{64}$/,
    length: Number,
  });

  script(LOOK_UPS[0], failWith(400, `Refused: ${MARKER}`));
  const failed = await askModel(options);
  t.equal(
    (await server.get(`${AGENT}/${failed.sessionId}/status`)).body.error,
    'The private analysis failed.',
  );

  script(LOOK_UPS[0], callTool('ask_user', { message: `Is ${MARKER} yours?` }));
  const talk = await succeed(server.post(`${AGENT}/conversation`, { traceId, query, providerId, options }));
  const talked = await readEvents(
    server,
    `${AGENT}/conversation/${talk.sessionId}/stream?runId=${talk.runId}`,
  );
  t.match(JSON.stringify(talked), 'Is [withheld] yours?');

  const session = `${AGENT}/${run.sessionId}`;
  await succeed(server.post(`${session}/feedback`, { rating: 'positive', comment: MARKER }));
  const kept = { events: [run.events, failed.events, talked], log: logged };
  const withTheAnswer = [
    ...['status', 'turns/latest', 'report'].map((view) => `${session}/${view}`),
    run.result.reportUrl,
    '/api/export/tenant',
  ];
  const snapshot = `${WORKSPACE}/analysis-results/${run.result.resultSnapshotId}`;
  const others = [
    ...[run, failed].map(({ sessionId }) => `${AGENT}/logs/${sessionId}`),
    `${session}/turns`,
    `${AGENT}/logs`,
    `${AGENT}/sessions`,
  ];
  for (const path of [...withTheAnswer, snapshot, ...others]) {
    const { status, body } = await server.get(path);
    t.equal(status, 200, path);
    kept[path] = Buffer.isBuffer(body) ? body.toString() : body;
  }
  for (const path of withTheAnswer) t.match(JSON.stringify(kept[path]), placeOf('onCreate'), path);
  t.match(JSON.stringify(kept[snapshot]), '[private question]');
  t.match(logged, 'chunks staged', 'the log is the whole log');

  // A complaint would make any other run worth an issue.
  await succeed(server.post(`${session}/feedback`, { rating: 'negative', comment: MARKER }));
  const { runId, runManifestId } = run.result.analysisReceipt;
  const issue = (step) => server.post(`${session}/external-issue/${step}`, { runId, runManifestId });
  kept.opportunity = await succeed(issue('opportunity'));
  t.equal(await refusal(issue('review')), '404 PRIVATE_ANALYSIS', 'and a draft needs a review');
  t.strictSame(
    Object.keys(kept).filter((place) => PRIVATE.test(JSON.stringify(kept[place]))),
    [],
  );
});

t.test('a question that is cancelled in the queue is not kept', async (t) => {
  const options = sending(await codebase(true));
  const start = (route, fields) =>
    succeed(server.post(`${AGENT}/${route}`, { traceId, query, providerId, options, ...fields }));
  const cancel = ({ sessionId, runId }, route = AGENT) =>
    succeed(server.post(`${route}/${sessionId}/cancel`, { runId }));
  script(() => new Promise(() => {}));
  // As many as a tenant may have going at once.
  const going = [await start('analyze'), await start('analyze'), await start('analyze')];
  await eventually(() => model.requests.length === going.length);

  await cancel(await start('analyze'));
  const { sessionId } = await start('conversation');
  await cancel(await start('conversation', { sessionId }), `${AGENT}/conversation`);
  const neverBegun = await inDatabase(
    server,
    `SELECT pending::text FROM agent_turns JOIN runs USING (id) WHERE attempt = 0`,
  );
  t.strictSame(
    neverBegun.map(({ pending }) => PRIVATE.test(pending)),
    [false, false, false],
  );
  for (const run of going) await cancel(run);
});

t.test('after all of that, only the index holds private text', async (t) => {
  const tables = await inDatabase(
    server,
    `SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`,
  );
  const holding = [];
  for (const { schemaname, tablename } of tables) {
    const rows = await inDatabase(
      server,
      `SELECT FROM ${schemaname}.${tablename} AS row WHERE row::text ~* '${PRIVATE.source}'`,
    );
    if (rows.length > 0) holding.push(tablename);
  }
  t.strictSame(holding, ['knowledge_chunks']);
});
