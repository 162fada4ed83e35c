import fc from 'fast-check';
import { loadConfig } from '../../dist/services/platform/config.js';
import { CodedError } from '../../dist/services/platform/errors.js';
import { planScenes, selectScenes } from '../../dist/services/scenes/core/selection.js';
import { SCENE_TYPES } from '../../dist/services/scenes/core/types.js';
import { ask } from '../support/agent.js';
import { failWith, startMockModel } from '../support/model.js';
import { macrobenchmarkIterations, perfettoTests, readData } from '../support/real-data.js';
import { readEvents, WORKSPACE } from '../support/runs.js';
import { APP } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import { ANIMATIONS, FEATURES, RENDERERS, renderersTrace, visitTrace } from '../support/story-scenes.js';
import t from '../support/tap.js';
import { inDatabase, succeed } from '../support/teams.js';
import { TraceBuilder } from '../support/trace-builder.js';
import { flutterTrace, navigationTrace } from '../support/ui-scenes.js';

const AGENT = `${WORKSPACE}/agent`;
const ALL = `${AGENT}/scene-reconstruct`;
const server = await localServer();
const { services } = server;
const visit = visitTrace();
const { id: traceId } = await server.upload(visit.build());

const upload = async (content) => (await server.upload(content)).id;
const detect = (id) => succeed(server.post('/api/agent/v1/scene-detect-quick', { traceId: id }));
const teach = (id, fields) => succeed(server.post(`${AGENT}/teaching/pipeline`, { traceId: id, ...fields }));
const msOf = (ts) => Math.round(Number(BigInt(ts) - visit.ns(0)) / 1e6);
const spansOf = (scenes) => scenes.map(({ type, startTs, endTs }) => [type, msOf(startTs), msOf(endTs)]);
const start = async (id, options) => (await succeed(server.post(ALL, { traceId: id, options }))).analysisId;
const dataOf = (events, type) => events.filter(({ event }) => event === type).map(({ data }) => data.data);
const refusal = async (reply) => (({ status, body }) => [status, body.code])(await reply);

async function reconstruct(id, options) {
  const analysisId = await start(id, options);
  const events = await readEvents(server, `${ALL}/${analysisId}/stream`);
  const { result } = await succeed(server.get(`${ALL}/${analysisId}/status`));
  const { report } = await succeed(server.get(`${ALL}/report/${result.reportId}`));
  return { analysisId, events, result, report };
}

/** Until `t` ends, `before` runs ahead of each Skill. */
function interceptSkills(t, before) {
  const { plan } = services.skills;
  services.skills.plan = async (...args) => (await before(args[1]), plan(...args));
  t.teardown(() => (services.skills.plan = plan));
}

t.test('scenes are where they were built', async (t) => {
  t.strictSame(spansOf((await detect(traceId)).scenes), [
    ['cold_start', 0, 150],
    ['app_foreground', 70, 105],
    ['tap', 1000, 1080],
    ['long_press', 2000, 2720],
    ['scroll', 3000, 3401],
    ['scroll_start', 3000, 3000],
    ['inertial_scroll', 3401, 3798],
    ['jank_region', 3610, 3688],
    ['idle', 3798, 9000],
    // The Home key, 10 ms before its animation, is part of the same scene.
    ...Object.keys(ANIMATIONS).map((type, n) => [
      type,
      type === 'home_key' ? 9990 : 9000 + n * 1000,
      9300 + n * 1000,
    ]),
    ['back_key', 17_000, 17_000],
    ['screen_off', 18_000, 19_000],
    ['screen_sleep', 19_000, 20_000],
  ]);
  const { scenes } = await detect(await upload(navigationTrace().build()));
  t.strictSame(spansOf(scenes.filter(({ type }) => type === 'navigation')), [
    ['navigation', 999, 1620],
    ['navigation', 4000, 4040],
  ]);

  const quiet = new TraceBuilder();
  quiet.process(APP).main.slice('work', 0, 1).slice('work', 9000, 1);
  const quietId = await upload(quiet.build());
  t.match(await detect(quietId), { scenes: [], summary: /Record the atrace categories/ });
  t.hasStrict((await reconstruct(quietId)).report, {
    sceneVerification: { status: 'skipped' },
    partialReport: false,
  });
  const lesson = await teach(quietId);
  t.hasStrict(lesson.detection, { detected: false, primaryPipelineId: 'UNKNOWN', primaryConfidence: 0 });
  t.strictSame(
    [lesson.teaching, lesson.observedFlow.lanes, lesson.warnings[0].code],
    [null, [], 'no_drawing'],
  );
});

t.test('a reconstruction analyses each action, and is reused until it expires', async (t) => {
  const preview = () => succeed(server.post(`${ALL}/preview`, { traceId }));
  t.hasStrict(await preview(), { estimate: { expectedScenes: 20, estimatedUsd: 0 }, cached: null });
  const { analysisId, events, result, report } = await reconstruct(traceId);
  const names = events.map(({ event }) => event);
  t.strictSame(
    [names[0], ...names.slice(-3)],
    ['connected', 'scene_story_report_ready', 'scene_reconstruction_completed', 'end'],
  );
  t.strictSame(
    Object.fromEntries(report.jobs.map(({ interval }) => [interval.displayedSceneId, interval.skillId])),
    {
      'cold_start-1': 'startup_detail',
      'tap-1': 'click_response_analysis',
      'long_press-1': 'click_response_analysis',
      'scroll-1': 'scrolling_analysis',
      'inertial_scroll-1': 'scrolling_analysis',
      'screen_unlock-1': 'click_response_analysis',
      'home_key-1': 'navigation_analysis',
      'recents_key-1': 'navigation_analysis',
      'back_key-1': 'navigation_analysis',
    },
  );
  t.hasStrict(
    report.displayedScenes.find(({ id }) => id === 'inertial_scroll-1'),
    {
      severity: 'warning',
      metadata: { frames: 20, jankyFrames: 4 },
      analysisState: 'completed',
      parentSceneId: 'scroll-1',
      childSceneIds: ['jank_region-1'],
    },
  );
  t.match(report.insights[0], { relatedDisplayedSceneIds: ['inertial_scroll-1'], body: /bind/i });
  t.notMatch(JSON.stringify(report.insights), /No (tap|screen change)/, 'a gap in the data is no finding');
  t.match(result, {
    summary: /1 cold start.*\n\nFling in com\.example\.shop/,
    jobCount: 9,
    partialReport: false,
  });

  const calls = dataOf(events, 'agent_task_dispatched');
  const tables = events.filter(({ event }) => event === 'data').map(({ data }) => data);
  t.hasStrict(calls[0], { toolName: 'invoke_skill', args: { skillId: 'scene_reconstruction', traceId } });
  for (const logged of [tables, dataOf(events, 'agent_response')])
    t.strictSame(logged.map(({ taskId }) => taskId).sort(), calls.map(({ taskId }) => taskId).sort());
  const resumed = await readEvents(server, `${ALL}/${analysisId}/stream?lastEventId=${events.at(-2).id}`);
  t.strictSame(
    resumed.map(({ event }) => event),
    ['connected', 'end'],
  );

  const { tracks } = await succeed(server.get(`${ALL}/${analysisId}/tracks`));
  const { id: eventId, type: eventType, startTs, endTs } = tracks[0];
  const dive = (fields) =>
    server.post(`${ALL}/${analysisId}/deep-dive`, { eventId, eventType, startTs, endTs, ...fields });
  t.match(await succeed(dive()), { skillId: 'startup_analysis', description: /130\.0 ms/ });
  t.strictSame(await refusal(dive({ eventType: 'constructor' })), [400, 'no_deep_dive']);
  t.strictSame(await refusal(dive({ startTs: 'soon' })), [400, 'invalid_parameter']);
  t.hasStrict(await succeed(server.post(`${ALL}/${analysisId}/cancel`)), {
    cancelled: false,
    sessionStatus: 'completed',
  });

  const { reportId } = report;
  t.hasStrict((await preview()).cached, { reportId, expiresAt: report.expiresAt, sceneCount: 20 });
  const again = await reconstruct(await upload(visit.build()), { generateTracks: false });
  t.strictSame([again.result.reportId, dataOf(again.events, 'track_data')], [reportId, []], 'by the bytes');
  await succeed(server.delete(`${ALL}/${analysisId}`));
  t.equal((await server.get(`${ALL}/${analysisId}/status`)).status, 404);
  t.equal((await server.get(`${ALL}/report/${reportId}`)).status, 200, 'the other run still holds it');
  await succeed(server.delete(`${ALL}/${again.analysisId}`));
  t.strictSame(await refusal(server.get(`${ALL}/report/${reportId}`)), [404, 'scene_report_not_found']);

  const first = await reconstruct(traceId);
  t.not((await reconstruct(traceId, { forceRefresh: true })).result.reportId, first.result.reportId);
  await inDatabase(server, `UPDATE scene_reports SET expires_at = now() - interval '1 second'`);
  t.equal((await server.get(`${ALL}/report/${first.result.reportId}`)).status, 404);
  t.equal((await preview()).cached, null);
});

t.test('a job is tried twice, and one that fails makes the report partial', async (t) => {
  let launches = 0;
  interceptSkills(t, (skillId) => {
    if (skillId === 'scrolling_analysis' || (skillId === 'startup_detail' && launches++ === 0))
      throw new CodedError('engine_crashed', 'The engine stopped.');
  });
  const { events, report } = await reconstruct(traceId);
  t.strictSame(
    report.jobs
      .filter(({ attempt }) => attempt > 1)
      .map(({ interval, state }) => [interval.displayedSceneId, state]),
    [
      ['inertial_scroll-1', 'failed'],
      ['scroll-1', 'failed'],
      ['cold_start-1', 'completed'],
    ],
  );
  t.strictSame([report.partialReport, dataOf(events, 'scene_story_retrying').length], [true, 3]);
  t.match(report.summary, 'Not analysed: 2 scenes of 9.');
  t.equal((await succeed(server.post(`${ALL}/preview`, { traceId }))).cached, null);

  const options = { preset: 'smart', smartAction: 'analyze', generateTracks: false };
  const smart = await ask(server, { traceId, query: '/smart', options });
  t.match(smart.result.conclusion, /^This answer leaves out.*: scroll-1, inertial_scroll-1\n/);
  t.match(smart.result.conclusion, /# No check found a problem[^#]*- cold_start-1: [^\n]*130\.0 ms/);
  t.notMatch(smart.result.conclusion, '[unsupported]');
  t.strictSame(
    smart.events.slice(-3).map(({ event }) => event),
    ['analysis_completed', 'scene_reconstruction_completed', 'end'],
  );
  t.strictSame(dataOf(smart.events, 'track_data'), []);
  const tasks = dataOf(smart.events, 'agent_task_dispatched').map(({ taskId }) => taskId);
  const logged = smart.events.filter(({ event }) => event === 'data').map(({ data }) => data);
  t.strictSame(
    logged.filter(({ taskId }) => !tasks.includes(taskId)),
    [],
    'tables belong to their calls',
  );
});

t.test("a model's summary is kept only if its numbers hold", async (t) => {
  const model = await startMockModel(t);
  const { provider } = await succeed(server.post('/api/v1/providers', model.profile()));
  await succeed(server.post(`/api/v1/providers/${provider.id}/activate`));
  t.teardown(() => succeed(server.post('/api/v1/providers/deactivate')));
  const reportWith = async (reply) => {
    model.script(() => reply);
    return (await reconstruct(traceId, { forceRefresh: true })).report;
  };
  for (const reply of ['The launch took 987 ms [ev_summary:0:text].', failWith(401)])
    t.match(await reportWith(reply), { summary: /1 cold start/, generatedBy: { runtime: 'built-in' } });
  const worded = {
    summary: 'There was 1 launch.',
    generatedBy: { runtime: 'model', model: 'claude-sonnet-4-5' },
  };
  t.hasStrict(await reportWith('There was 1 launch [ev_summary:0:text].'), worded);
  t.hasStrict((await reconstruct(traceId)).report, worded);
  t.equal(model.requests.length, 1, 'a reused report costs nothing');
});

t.test('a scene is as urgent as the worst of its parts, and an unfinished launch is urgent', async (t) => {
  const scene = (id, sceneType, severity, fields) => ({
    id,
    sceneType,
    severity,
    durationMs: 1,
    startTs: '1',
    endTs: '2',
    metadata: {},
    analysisEligible: true,
    ...fields,
  });
  const scenes = [
    ...Array.from({ length: 30 }, (_, n) => scene(`tap-${n}`, 'tap', 'warning')),
    scene('scroll', 'scroll', 'good', { childSceneIds: ['jank'] }),
    scene('jank', 'jank_region', 'bad', { analysisEligible: false }),
    scene('launch', 'cold_start', 'unknown', { conflicts: [{ type: 'invalid_timing' }] }),
  ];
  const [first, second] = planScenes(selectScenes(scenes), scenes);
  t.strictSame([first.scene.id, second.scene.id], ['scroll', 'launch']);
});

t.test('with no package, a range is about the app that is active in it', async (t) => {
  const trace = navigationTrace();
  trace
    .process('com.example.notes')
    .main.slice('activityPause', 9000, 5)
    .slice('activityResume', 9009, 12)
    .slice('performResume:Note', 9010, 10);
  const params = { start_ts: String(trace.ns(8900)), end_ts: String(trace.ns(9500)) };
  const request = { traceId: await upload(trace.build()), params };
  t.match(
    (await succeed(server.post('/api/skills/execute/navigation_analysis', request))).summary,
    /^com\.example\.notes: 0 of 1 /,
  );
});

t.test('cancelling ends the stream once, with no report', async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  interceptSkills(t, (skillId) => skillId !== 'scene_reconstruction' && held);
  const one = `${ALL}/${await start(traceId)}`;
  await readEvents(server, `${one}/stream`, { isLast: ({ event }) => event === 'scene_story_started' });
  t.hasStrict((await server.get(`${one}/tracks`)).body, {
    code: 'reconstruction_not_completed',
    status: 'running',
  });
  t.hasStrict(await succeed(server.post(`${one}/cancel`)), { cancelled: true, sessionStatus: 'cancelled' });
  release();
  const events = await readEvents(server, `${one}/stream`);
  t.strictSame(
    events.slice(-3).map(({ event }) => event),
    ['scene_story_cancelled', 'analysis_cancelled', 'end'],
  );
  t.notOk((await succeed(server.get(`${one}/status`))).result);
});

t.test('a smart run previews, and then analyses what was chosen', async (t) => {
  const [run] = await inDatabase(server, 'SELECT * FROM runs LIMIT 1');
  const actor = { tenantId: run.tenant_id, workspaceId: run.workspace_id, userId: run.user_id };
  const emitted = [];
  const emitAll = async (events, write) => {
    emitted.push(...events.map(([type]) => type));
    return write && services.db.scoped(actor, write);
  };
  const emit = (type, data, write) => emitAll([[type, data]], write);
  const smart = (request) =>
    services.scenes.smart(
      { run, actor, emit, emitAll, signal: new AbortController().signal },
      { traceId, ...request },
    );

  const { preview, analyses } = await smart({ action: 'preview' });
  t.hasStrict(preview, { eligibleSceneCount: 9, sceneTypeCounts: { tap: 1, idle: 1 } });
  t.strictSame([analyses, emitted.at(-1)], [[], 'scene_story_selection_ready']);
  const selection = { scope: 'scene_ids', sceneIds: ['jank_region-1'], reportId: preview.reportId };
  await services.scenes.checkSelection(actor, traceId, selection);
  const [{ analysed }, ...others] = (await smart({ action: 'analyze', selection })).analyses;
  t.strictSame([analysed.metrics.find(({ key }) => key === 'scrolling.frame_count').value, others], [4, []]);

  const flutterId = await upload(flutterTrace().build());
  t.match((await smart({ action: 'analyze', traceId: flutterId })).analyses, [
    { skillId: 'flutter_scrolling_analysis' },
  ]);
  for (const [who, id, wrong] of [
    [{ ...actor, userId: 'another' }, traceId, selection],
    [actor, flutterId, { reportId: preview.reportId }],
    [actor, traceId, { reportId: 'none\0' }],
    [actor, traceId, { ...selection, sceneIds: ['tap-1', 'tap-2'] }],
    [actor, traceId, { scope: 'scene_types', sceneTypes: [] }],
    [actor, traceId, { scope: 'some' }],
  ])
    await t.rejects(services.scenes.checkSelection(who, id, wrong), { code: 'INVALID_SMART_SELECTION' });
  await t.rejects(services.scenes.reconstructions.status({ ...actor, userId: 'another' }, run.id), {
    status: 404,
  });
});

t.test('no scene that is left out of a plan is worse than one in it', async (t) => {
  const order = ['unknown', 'good', 'warning', 'bad'];
  const scene = fc.record({
    sceneType: fc.constantFrom(...[...SCENE_TYPES].filter(([, { skill }]) => skill).map(([type]) => type)),
    severity: fc.constantFrom(...order),
    durationMs: fc.nat(),
    analysisEligible: fc.boolean(),
  });
  const holds = (list) => {
    const scenes = list.map((each) => ({ ...each, startTs: '1', endTs: '2', metadata: {} }));
    const planned = planScenes(selectScenes(scenes), scenes).map((each) => each.scene);
    const eligible = scenes.filter((each) => each.analysisEligible);
    const least = Math.min(...planned.map(({ severity }) => order.indexOf(severity)));
    return (
      planned.length === Math.min(20, eligible.length) &&
      eligible.every((each) => planned.includes(each) || order.indexOf(each.severity) <= least)
    );
  };
  t.doesNotThrow(() =>
    fc.assert(fc.property(fc.array(scene, { maxLength: 90, size: 'max' }), holds), { seed: 6 }),
  );
});

t.test('switches and unknown traces', async (t) => {
  for (const path of [
    'scene-detect-quick',
    'teaching/pipeline',
    'scene-reconstruct',
    'scene-reconstruct/preview',
  ]) {
    t.equal((await server.post(`${AGENT}/${path}`, {})).status, 400);
    t.equal((await server.post(`${AGENT}/${path}`, { traceId: 'none' })).status, 404);
  }
  const before = { ...services.config };
  t.teardown(() => Object.assign(services.config, before));
  services.config.ai = loadConfig({ SMARTPERFETTO_AI_ENABLED: 'false' }).ai;
  t.hasStrict((await server.post(ALL, { traceId })).body, {
    code: 'AI_DISABLED',
    feature: 'scene_reconstruct_start',
  });
  await succeed(server.post(`${ALL}/preview`, { traceId }));
  services.config.isSceneReconstructionOn = loadConfig({
    FEATURE_AGENT_SCENE_RECONSTRUCT: 'false',
  }).isSceneReconstructionOn;
  for (const reply of [server.post(ALL, {}), server.get(`${ALL}/report/x`), server.delete(`${ALL}/x`)])
    t.strictSame(await refusal(reply), [503, 'FEATURE_DISABLED']);
  t.equal((await detect(traceId)).scenes.length, 20);
});

t.test('each of the 31 pipelines is told by its signs, and has a lesson', async (t) => {
  const { trace, requests } = renderersTrace();
  const id = await upload(trace.build());
  const [titles, types] = [new Set(), new Set()];
  for (const [pipeline, request] of Object.entries(requests)) {
    const { detection, teaching, featureLessons } = await teach(id, request);
    const features = detection.features.map(({ name }) => name);
    if (pipeline in RENDERERS) t.equal(detection.primaryPipelineId, pipeline);
    if (pipeline !== 'WEBVIEW_SURFACE_CONTROL')
      t.strictSame(features, pipeline in FEATURES ? [pipeline] : [], pipeline);
    titles.add((pipeline in FEATURES ? featureLessons[0] : teaching).title);
    for (const type of [detection.renderingType, ...detection.relatedRenderingTypes]) types.add(type.id);
  }
  t.strictSame([titles.size, types.size], [31, 15]);

  const { startTs: startNs, endTs: endNs } = requests.ANDROID_VIEW_STANDARD_BLAST;
  const { observedFlow, pinInstructions } = await teach(id, {
    selectionContext: { kind: 'area', startNs, endNs },
  });
  t.strictSame(
    observedFlow.events.map(({ stage, ts }) => [stage, msOf(ts)]),
    [
      ['ui_frame', 1],
      ['draw', 3],
      ['commit', 16],
      ['composite', 17],
      ['present', 18],
    ],
  );
  t.strictSame(
    observedFlow.dependencies.map(
      ({ fromLaneId, relation, toLaneId }) => `${fromLaneId} ${relation} ${toLaneId}`,
    ),
    [
      'app produces_to render_thread',
      'render_thread composes_to surfaceflinger',
      'surfaceflinger presents_to hwc_present',
    ],
  );
  t.equal(pinInstructions[0].pattern, '^com\\.example\\.p0');
  t.equal((await teach(id, { packageName: 'com.typo' })).detection.primaryPipelineId, 'UNKNOWN');
  t.equal(
    (await server.post(`${AGENT}/teaching/pipeline`, { traceId: id, startTs: '2', endTs: 1 })).status,
    400,
  );
});

t.test('real traces', perfettoTests, async (t) => {
  const compose = await upload(macrobenchmarkIterations()[0].content);
  t.hasStrict(await teach(compose), {
    detection: { primaryPipelineId: 'COMPOSE_STANDARD', subvariants: { buffer_mode: 'LEGACY' } },
    observedFlow: { completeness: { level: 'high' } },
  });
  t.hasStrict(
    (await detect(compose)).scenes.filter(({ type }) => type.endsWith('_start')),
    [{ type: 'cold_start', appPackage: 'com.example.android.wearable.composeadvanced' }],
  );

  const app = 'com.google.samples.apps.nowinandroid.demo';
  const scrolling = await upload(readData('traces/nowinandroid-scroll.perfetto-trace'));
  t.hasStrict(await teach(scrolling), {
    detection: { primaryPipelineId: 'COMPOSE_STANDARD', subvariants: { buffer_mode: 'BLAST' } },
    activeRenderingProcesses: [{ processName: app, frameCount: 739 }],
  });
  t.ok(
    (await detect(scrolling)).scenes.some(
      ({ type, appPackage }) => type === 'inertial_scroll' && appPackage === app,
    ),
  );

  t.hasStrict(await teach(await upload(readData('traces/flashlight-atrace-long.txt'))), {
    detection: { primaryRenderingTypeId: 'S10_FLUTTER', subvariants: { flutter_engine: 'UNKNOWN' } },
    observedFlow: { context: { packageName: 'com.gskinner.flutter.wonders' } },
    warnings: [{ code: 'flutter_renderer_unknown' }],
  });

  const { scenes } = await detect(await upload(readData('perfetto-tests/android_anr_metric.pftrace')));
  t.equal(scenes.filter(({ type }) => type === 'anr').length, 19);
});
