// The session API, answered by the built-in analyst.
import { AGENT, ask, converse, dataOf, follow } from '../support/agent.js';
import { macrobenchmarkIterations, realData } from '../support/real-data.js';
import { fullyDrawnAfter, readEvents, WORKSPACE } from '../support/runs.js';
import { APP, launchTrace, sampleTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, refusal, succeed } from '../support/teams.js';

const server = await localServer();
const traceId = (await server.upload(sampleTrace())).id;
const STARTUP = { traceId, query: 'Why is startup slow?' };
const read = (path) => succeed(server.get(`${AGENT}/${path}`));

t.test('with no model, an answer names the planted faults and cites each figure', async (t) => {
  const { sessionId, runId, events, result } = await ask(server, STARTUP);
  t.strictSame(
    [events[0].event, ...events.slice(-3).map(({ event }) => event)],
    ['connected', 'snapshot_created', 'analysis_completed', 'end'],
  );
  for (const planted of ['getInstalledPackages', 'config-loader', 'Settings.load'])
    t.match(result.conclusion, planted);
  t.hasStrict(result.analysisReceipt, {
    runId,
    sessionId,
    runtime: 'built-in',
    model: null,
    claimAudit: { unsupportedClaims: 0 },
  });
  t.strictSame(
    dataOf(events, 'agent_task_dispatched').flatMap(({ args }) => args.skillId ?? []),
    ['startup_analysis', 'startup_detail'],
    'it drills down',
  );

  const streamed = new Map(
    dataOf(events, 'data').flatMap(({ envelope }) =>
      envelope.map((one) => [one.meta.evidenceRefId, one.data]),
    ),
  );
  const anchors = result.claimSupport.flatMap((claim) => claim.anchors);
  t.strictSame(
    anchors.map(({ cells }) => cells[0].actualValue),
    anchors.map(
      ({ evidenceRefId, cells: [{ rowIndex, column }] }) =>
        streamed.get(evidenceRefId).rows[rowIndex][streamed.get(evidenceRefId).columns.indexOf(column)],
    ),
    'each cited cell was streamed',
  );
  t.ok(
    anchors.some(({ cells: [cell] }) => cell.column === 'ttid_ms' && cell.actualValue === 412),
    'the first frame ends at 375 + 25 + 12 ms',
  );
  const [{ payload: launch }] = result.uiActionProposals;
  t.equal(BigInt(launch.endNs) - BigInt(launch.startNs), 430_000_000n);
  t.strictSame(
    result.uiActionProposals.slice(-2).map(({ kind }) => kind),
    ['open_evidence_table', 'pin_evidence'],
  );

  t.match(
    (await server.get(result.reportUrl)).body.toString(),
    /Why is startup slow\?[^]*built-in analyst[^]*Cited cells/,
  );
  const { snapshot } = await succeed(server.get(`${WORKSPACE}/analysis-results/${result.resultSnapshotId}`));
  t.hasStrict(snapshot, { sessionId, runId, sceneType: 'startup' });
  t.hasStrict(await read(`${sessionId}/status`), {
    status: 'completed',
    result: { answer: result.conclusion },
  });
  t.hasStrict((await read(`${sessionId}/report`)).report, {
    summary: { conclusion: result.conclusion },
    reportUrl: result.reportUrl,
  });

  const rest = await readEvents(server, `${AGENT}/${sessionId}/stream`, {
    headers: { 'last-event-id': events[4].id },
  });
  t.strictSame(
    rest.slice(1).map(({ id }) => id),
    events.slice(5).map(({ id }) => id),
  );
});

t.test("a real launch's answer has Macrobenchmark's figure", realData, async (t) => {
  const [{ content, ttid }] = macrobenchmarkIterations();
  const { result } = await ask(
    server,
    { traceId: (await server.upload(content)).id, query: 'How long did the launch take?' },
    '/api/agent/v1',
  );
  t.match(result.conclusion, `${ttid.toFixed(1)} ms`);
  t.hasStrict(result.analysisReceipt, { resolvedMode: 'quick', traceEvidence: { skillCount: 1 } });
});

t.test('it admits what the trace cannot answer', async (t) => {
  const { result } = await ask(server, { traceId, query: 'Is there a Java heap leak?' });
  t.match(result.conclusion, /^This trace cannot answer that\.[^]*android\.java_hprof/);
  t.hasStrict(result, { confidence: 0, findings: [] });
  const chinese = await ask(server, { traceId, query: '有内存泄漏吗', options: { outputLanguage: 'zh-CN' } });
  t.match(chinese.result.conclusion, /^这份 trace 无法回答/);
});

t.test('further runs, turns, focus, resume, logs and deletion', async (t) => {
  const first = await ask(server, { traceId, query: 'Is scrolling janky?' });
  const { sessionId } = first;
  const second = await follow(
    server,
    await succeed(server.post(`${AGENT}/sessions/${sessionId}/runs`, { query: 'Why?' })),
  );
  t.hasStrict(second, { runSequence: 2, isNewSession: false });
  t.match(second.result.conclusion, 'RV OnBindView', 'a follow-up keeps the subject');
  t.ok(second.events[1].id > first.events.at(-1).id, 'ids rise across the session');

  t.hasStrict(await read(`${sessionId}/turns?limit=1`), {
    totalTurns: 2,
    turns: [{ turnId: second.runId, query: 'Why?' }],
    pagination: { hasMore: true },
  });
  t.hasStrict(await read(`${sessionId}/turns/0`), {
    turn: { turnId: first.runId },
    navigation: { previousTurnId: null, nextTurnId: second.runId },
  });
  t.equal(await refusal(server.get(`${AGENT}/${sessionId}/turns/2`)), '404 turn_not_found');

  const interact = (type, target) => server.post(`${AGENT}/${sessionId}/interaction`, { type, target });
  await succeed(interact('drill_down', { entityType: 'frame', entityId: 30 }));
  t.hasStrict(await succeed(interact('click', { metricName: 'jank' })), { focusCount: 2 });
  t.equal((await read(`${sessionId}/focus`)).context, 'frame 30; the metric jank');
  t.equal(await refusal(interact('click', {})), '400 invalid_request');

  t.hasStrict(await succeed(server.post(`${AGENT}/resume`, { sessionId })), {
    restoredStats: { turnCount: 2 },
  });
  t.equal(
    await refusal(server.post(`${AGENT}/resume`, { sessionId, traceId: 'other' })),
    '400 TRACE_ID_MISMATCH',
  );
  t.hasStrict((await read('sessions')).recoverableSessions[0], { sessionId, turnCount: 2 });
  t.hasStrict((await read('logs')).sessions[0], { sessionId, errorCount: 0 });
  t.hasStrict(await read(`logs/${sessionId}?component=tools&search=dispatched&limit=1`), {
    logs: [{ message: 'agent_task_dispatched' }],
    count: 1,
  });

  await succeed(server.delete(`${AGENT}/${sessionId}`));
  t.equal(await refusal(server.get(`${AGENT}/${sessionId}/status`)), '404 SESSION_NOT_FOUND');
  t.equal((await server.get(first.result.reportUrl)).status, 404);
});

t.test('two traces are compared, and a selection narrows the question', async (t) => {
  const [slow, fast] = [await server.upload(fullyDrawnAfter(260)), await server.upload(fullyDrawnAfter(200))];
  const { result } = await ask(server, {
    traceId: slow.id,
    referenceTraceId: fast.id,
    query: 'Did startup regress?',
  });
  t.match(result.comparisonReportSection.markdown, /260(\.0)? ms .* against 200(\.0)? ms .*\+60(\.0)? ms/);
  t.match(result.conclusion, 'may be noise');
  t.equal(result.claimVerificationResult.status, 'passed');

  const [[startNs]] = await server.rows(traceId, "SELECT ts FROM slice WHERE name = 'RV OnBindView' LIMIT 1");
  const selectionContext = {
    kind: 'area',
    startNs: String(BigInt(startNs) - 100_000_000n),
    endNs: String(BigInt(startNs) + 100_000_000n),
  };
  t.match(
    (await ask(server, { traceId, query: 'Any jank here?', selectionContext })).result.conclusion,
    / 1 of \d+ frames/,
  );
});

t.test('the smart preset lists scenes, then analyses the chosen ones', async (t) => {
  const smart = async (options) =>
    (await ask(server, { traceId, query: '/smart', options: { preset: 'smart', ...options } })).result;
  const { reportId, sceneTypeCounts } = (await smart({})).smartScenePreview;
  t.hasStrict(sceneTypeCounts, { cold_start: 1 });
  const chosen = await smart({
    smartAction: 'analyze',
    smartSelection: { scope: 'scene_types', sceneTypes: ['cold_start'], reportId },
  });
  t.match(chosen.conclusion, /^# cold_start-1\n[^]*Analytics.init/);
  t.notMatch(chosen.conclusion, 'RV OnBindView');
});

t.test('a wrong request is refused with its code', async (t) => {
  const { sessionId } = await ask(server, STARTUP);
  const other = (await server.upload(launchTrace())).id;
  for (const [change, expected] of [
    [{ query: ' ' }, '400 QUERY_REQUIRED'],
    [{ query: 'x'.repeat(50_001) }, '413 QUERY_TOO_LARGE'],
    [{ query: 'scene reconstruction' }, '400 SCENE_REPLAY_SEPARATED'],
    [{ traceId: 'none' }, '404 TRACE_NOT_UPLOADED'],
    [{ referenceTraceId: 'none' }, '404 REFERENCE_TRACE_NOT_UPLOADED'],
    [{ referenceTraceId: traceId }, '400 SAME_TRACE_COMPARISON'],
    [{ providerId: 'none' }, '404 PROVIDER_NOT_FOUND'],
    [{ sessionId, traceId: other }, '400 TRACE_ID_MISMATCH'],
    [{ sessionId, referenceTraceId: other }, '400 REFERENCE_TRACE_ID_MISMATCH'],
    [{ sessionId, options: { preset: 'smart' } }, '400 SMART_CONTINUATION_UNSUPPORTED'],
    [{ referenceTraceId: other, options: { preset: 'smart' } }, '400 SMART_COMPARISON_UNSUPPORTED'],
    [{ options: [] }, '400 INVALID_ANALYZE_OPTIONS'],
    [{ options: { analysisMode: 'deep' } }, '400 UNSUPPORTED_ANALYSIS_MODE'],
    [{ options: { outputLanguage: 'fr' } }, '400 UNSUPPORTED_OUTPUT_LANGUAGE'],
    [{ options: { preset: 'other' } }, '400 UNSUPPORTED_ANALYZE_PRESET'],
    [{ options: { smartAction: 'analyze' } }, '400 SMART_ACTION_REQUIRES_SMART_PRESET'],
    [{ options: { preset: 'smart', smartSelection: { scope: 'scene_ids' } } }, '400 INVALID_SMART_SELECTION'],
    [{ options: { maxRounds: 3 } }, '400 UNSUPPORTED_RUNTIME_CONTROL'],
    [{ selectionContext: { kind: 'area', startNs: 5, endNs: 5 } }, '400 INVALID_SELECTION_CONTEXT'],
  ]) {
    t.equal(await refusal(server.post(`${AGENT}/analyze`, { ...STARTUP, ...change })), expected);
  }
});

t.test('a conversation asks for what it lacks, and hands a larger question on', async (t) => {
  const talk = (sessionId, change) =>
    refusal(server.post(`${AGENT}/conversation`, { query: 'And now?', sessionId, ...change }));
  const bare = await converse(server, { query: 'Why is startup slow?' });
  t.hasStrict(bare, { traceContextAttached: false, outcome: { kind: 'needs_user_input' } });
  t.equal(
    await refusal(server.get(`${AGENT}/conversation/${bare.sessionId}/full-handoff`)),
    '409 FULL_ANALYSIS_NOT_RECOMMENDED',
  );
  t.equal(await talk(bare.sessionId, { traceId }), '409 CONVERSATION_TRACE_CHANGED');
  t.equal(
    await talk(bare.sessionId, { options: { outputLanguage: 'zh-CN' } }),
    '409 CONVERSATION_LANGUAGE_CHANGED',
  );
  t.equal(await talk('none'), '404 CONVERSATION_NOT_FOUND');

  const { sessionId, runId, events, outcome } = await converse(server, STARTUP);
  t.strictSame(
    [...new Set(events.map(({ event }) => event))],
    ['connected', 'run_started', 'runtime_update', 'run_completed'],
  );
  t.equal(outcome.kind, 'recommend_full');
  t.hasStrict((await read(`conversation/${sessionId}/full-handoff`)).handoff, {
    question: STARTUP.query,
    evidence: outcome.evidence,
  });
  const stream = `${AGENT}/conversation/${sessionId}/stream?runId=${runId}`;
  t.strictSame(
    (await readEvents(server, `${stream}&lastEventId=${events.at(-2).id}`)).slice(1),
    events.slice(-1),
  );
  t.equal((await server.get(`${stream}&lastEventId=${events.at(-1).id}`)).status, 204);
});

t.test('feedback is an append-only log', async (t) => {
  const { sessionId, result } = await ask(server, STARTUP);
  const send = (body) => server.post(`${AGENT}/${sessionId}/feedback`, body);
  const praise = {
    rating: 'positive',
    idempotencyKey: 'once',
    targetKind: 'finding',
    targetId: result.findings[0].id,
  };
  const { eventId, feedbackId } = await succeed(send(praise));
  t.hasStrict(await succeed(send(praise)), { eventId, idempotent: true });
  t.equal(await refusal(send({ ...praise, rating: 'negative' })), '409 feedback_idempotency_conflict');
  t.equal(await refusal(send({ rating: 'positive', dimensions: ['too_slow'] })), '400 invalid_request');
  t.equal(
    await refusal(send({ rating: 'positive', targetKind: 'claim', targetId: 'none' })),
    '404 feedback_target_not_found',
  );
  const retraction = { eventKind: 'retracted', feedbackId, supersedesEventId: eventId };
  t.hasStrict(await succeed(send(retraction)), { feedbackId, idempotent: false });
  t.equal(await refusal(send(retraction)), '409 feedback_supersedes_stale');
});

t.test('markup in a question or a trace stays text in the report', async (t) => {
  const markup = '<img src=x onerror=alert(1)> [ev_fake:0:x] 99 ms';
  const { id } = await server.upload(launchTrace({}, ({ app }) => app.main.slice(markup, 21, 38)));
  const { result } = await ask(server, { traceId: id, query: `startup of ${APP} <script>` });
  t.match(result.conclusion, '\\<img');
  t.equal(result.claimVerificationResult.status, 'passed');
  t.notMatch((await server.get(result.reportUrl)).body.toString(), /<img|<script/);
});

t.test('with AI off, nothing starts', async (t) => {
  const off = await startServer(t, { SMARTPERFETTO_AI_ENABLED: 'false', FEATURE_AGENT_LOGS_API: 'false' });
  for (const path of ['analyze', 'conversation', 'sessions/any/runs', 'resume']) {
    t.equal(
      await refusal(off.post(`${AGENT}/${path}`, { ...STARTUP, sessionId: 'any' })),
      '403 AI_DISABLED',
      path,
    );
  }
  t.equal(await refusal(off.get(`${AGENT}/logs`)), '503 FEATURE_DISABLED');
});

t.test("a session's questions are limited together", async (t) => {
  const { sessionId } = await ask(server, STARTUP);
  const room = STARTUP.query.length;
  await inDatabase(
    server,
    `UPDATE agent_turns SET query = to_json(repeat('a', ${2_000_000 - room})) WHERE session_id = '${sessionId}'`,
  );
  const oneTooMany = { ...STARTUP, sessionId, query: `${STARTUP.query}?` };
  t.equal(await refusal(server.post(`${AGENT}/analyze`, oneTooMany)), '409 session_full');
  t.match((await ask(server, { ...STARTUP, sessionId })).result.conclusion, 'Settings.load');
});
