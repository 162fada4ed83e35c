// What a release is asked to store: one of every kind, from built inputs alone.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { AGENT, ask, converse } from '../support/agent.js';
import { launchesAround } from '../support/builds.js';
import { curate, EVOLUTION, gateAcceptAndApply, giveFeedback, SWITCHED_ON } from '../support/evolution.js';
import { benchmarkData, BUILDS, GATES, runGate, uploadBuild } from '../support/gates.js';
import { ALERTS } from '../support/history.js';
import { startMockModel } from '../support/model.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { startReceiver, WEBHOOKS } from '../support/receiver.js';
import { claudeLog, importRun, prepare, REPLAY, say, TEAM_PREVIEWS } from '../support/replay.js';
import { BATCHES, fullyDrawnAfter, readEvents, runBatch, uploadAll, WORKSPACE } from '../support/runs.js';
import { query, skill } from '../support/skill-files.js';
import { article, indexed, indexedWiki, scratchFolder, search, writeTree } from '../support/source-trees.js';
import { eventually, KEYS, OPERATOR_KEY, succeed, withNewKey, WORKSPACES } from '../support/teams.js';

const EXAMPLES = join(import.meta.dirname, '../../examples');
const sources = scratchFolder();

export const SETTINGS = {
  ...SWITCHED_ON,
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_SKILL_PACK_ROOTS: sources,
  SMARTPERFETTO_CODEBASE_ROOTS: sources,
  SMARTPERFETTO_KNOWLEDGE_ROOTS: sources,
  SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: '127.0.0.1',
};

/** Each stores something, and returns the paths that read it back. `kept` takes what a test needs to use it again. */
const KINDS = {
  async results(client) {
    const traceIds = await uploadAll(client, [fullyDrawnAfter(200), fullyDrawnAfter(260)]);
    const batch = await runBatch(client, traceIds);
    const { comparison } = await succeed(client.post(`${BATCHES}/${batch.id}/comparisons`, {}));
    await succeed(client.post(`${WORKSPACE}/windows/one/heartbeat`, { traceTitle: 'A launch' }));
    return [
      `/api/traces/${traceIds[0]}/file`,
      `${BATCHES}/${batch.id}`,
      `${BATCHES}/${batch.id}/stream`,
      `${BATCHES}/${batch.id}/report/export`,
      `${WORKSPACE}/analysis-results`,
      `${WORKSPACE}/comparisons/${comparison.id}`,
      `${WORKSPACE}/reports/${comparison.reportId}`,
    ];
  },

  async gates(client, kept) {
    const launches = (seed, extra) => folderOf(4, (index) => noisyLaunch(seed + index, extra));
    const before = await uploadBuild(client, launches(1), {
      branch: 'main',
      commit: 'traced',
      label: '夜间 "1" \\',
    });
    const after = await uploadBuild(client, launches(11, { io: 40 }), { branch: 'topic', commit: 'slower' });
    const gate = await runGate(client, { baseline: { branch: 'main' }, candidate: { buildId: after.id } });
    const reported = (device) =>
      benchmarkData({ timeToInitialDisplayMs: [199, 200, 201, 202, 198] }, { device });
    for (const commit of ['a', 'b', 'c']) await uploadBuild(client, reported(), { branch: 'main', commit });
    await uploadBuild(client, reported('nul\0'), { branch: 'odd' });
    for (const ms of [200, 200, 300, 300])
      await uploadBuild(client, launchesAround(ms), { branch: 'stepped' });
    const alert = await eventually(async () => (await succeed(client.get(ALERTS))).alerts[0]);
    await succeed(client.post(`${ALERTS}/${alert.id}/accept`, { reason: 'Intended.' }));
    Object.assign(kept, { gate: gate.reportUrl, build: after.id });
    return [
      ALERTS,
      `${BUILDS}/${before.id}`,
      `${BUILDS}?branch=main`,
      GATES,
      `${WORKSPACE}/trends?branch=main&benchmark=cold&metric=timeToInitialDisplayMs`,
    ];
  },

  async thresholds(client) {
    const key = { appId: 'shop', deviceId: 'pixel', buildId: '1', cuj: 'start' };
    const metrics = [{ metricId: 'ttid', median: 100 }];
    await succeed(client.post('/api/baselines', { baselineId: 'b', status: 'draft', key, metrics }));
    const rules = [{ metricId: 'ttid', threshold: 0.1 }];
    await succeed(
      client.post('/api/ci/gate-eval', {
        gateId: 'g',
        baselineId: 'b',
        ciSource: 'ci',
        rules,
        candidate: { kind: 'trace', metrics },
      }),
    );
    return ['/api/baselines', '/api/ci/gate-runs'];
  },

  async skills(client) {
    const [yaml] = Object.values(skill('ours', { steps: [query('word', `SELECT '启动' AS word`)] }));
    await succeed(client.post('/api/admin/skills', { yaml }));
    cpSync(join(EXAMPLES, 'skill-pack'), join(sources, 'pack'), { recursive: true });
    await succeed(client.post(`${WORKSPACE}/skill-packs/install`, { sourcePath: join(sources, 'pack') }));
    return ['/api/admin/skills/ours', '/api/skills/slice_budget', `${WORKSPACE}/skill-packs`];
  },

  async agent(client, kept) {
    const question = {
      traceId: (await client.upload(fullyDrawnAfter(300))).id,
      query: 'Why is startup slow?',
    };
    const { sessionId, runId } = await ask(client, question);
    await succeed(
      client.post(`${AGENT}/${sessionId}/interaction`, { type: 'click', target: { metricName: 'ttid' } }),
    );
    const talk = await converse(client, question);
    const scenes = `${AGENT}/scene-reconstruct`;
    const { analysisId } = await succeed(client.post(scenes, { traceId: question.traceId }));
    await readEvents(client, `${scenes}/${analysisId}/stream`);
    await prepare(client, runId, {}, TEAM_PREVIEWS);
    Object.assign(kept, { ...question, sessionId });
    return [
      ...['status', 'turns', 'report', 'focus'].map((part) => `${AGENT}/${sessionId}/${part}`),
      `${AGENT}/runs/${runId}/stream`,
      `${AGENT}/conversation/${talk.sessionId}/stream?runId=${talk.runId}`,
      `${scenes}/${analysisId}/status`,
      `${scenes}/${analysisId}/tracks`,
    ];
  },

  async learning(client) {
    await giveFeedback(client);
    const { path } = await curate(client);
    await gateAcceptAndApply(client, path);
    for (const caseId of ['first', 'second'])
      await succeed(client.post('/api/cases', { caseId, status: 'draft', title: caseId }));
    await succeed(
      client.post('/api/cases/edges', {
        edgeId: 'e',
        fromCaseId: 'first',
        toCaseId: 'second',
        relation: 'alike',
      }),
    );
    return [path, `${EVOLUTION}/overlays`, '/api/memory', '/api/cases', '/api/cases/edges'];
  },

  async knowledge(client) {
    const code = await indexed(
      client,
      writeTree(join(sources, 'code'), { 'launch.py': 'def launch():\n    return 1\n' }),
    );
    await indexedWiki(
      client,
      writeTree(join(sources, 'wiki'), { 'src/a.md': article({ title: 'Launch' }, 'A launch.') }),
    );
    const [{ chunkId }] = await search(client, code.id, 'launch');
    return [`/api/rag/chunks/${chunkId}`, '/api/rag/stats'];
  },

  async imports(client) {
    return [`${REPLAY}/runs/${await importRun(client, claudeLog([say('Hello\0'), say('启动')]))}/records`];
  },

  async webhooks(client) {
    let stop;
    const { url } = await startReceiver({ teardown: (work) => (stop = work) });
    const { webhook } = await succeed(client.post(WEBHOOKS, { url, events: ['alert.fixed'] }));
    const { delivery } = await succeed(client.post(`${WEBHOOKS}/${webhook.id}/test`));
    const path = `${WEBHOOKS}/${webhook.id}/deliveries/${delivery.id}`;
    await eventually(async () => (await succeed(client.get(path))).delivery.status === 'delivered').finally(
      stop,
    );
    return [WEBHOOKS, path];
  },

  async team(client, kept) {
    let stop;
    const model = await startMockModel({ teardown: (work) => (stop = work) });
    model.script(() => 'Nothing to add.');
    const { provider } = await succeed(client.post(`${WORKSPACE}/providers`, model.profile()));
    await ask(client, { traceId: kept.traceId, query: kept.query, providerId: provider.id }).finally(stop);
    kept.provider = `${WORKSPACE}/providers/${provider.id}`;
    await succeed(client.post(WORKSPACES, { workspaceId: 'shop', quotaPolicy: { monthlyRunLimit: 5 } }));
    await succeed(client.put(`${WORKSPACES}/shop/members/someone`, { role: 'viewer' }));
    kept.token = (await withNewKey(client, client, { ownerUserId: null })).token;
    await succeed(
      client.as({ 'x-tenant-id': 'leaving' }).post('/api/tenant/tombstone', { confirmTenantId: 'leaving' }),
    );
    return [
      kept.provider,
      WORKSPACES,
      `${WORKSPACES}/shop/members`,
      KEYS,
      '/api/tenant/audit-events?category=grant',
    ];
  },
};

export async function storeEverything(client) {
  const [paths, kept] = [[], {}];
  for (const store of Object.values(KINDS)) paths.push(...(await store(client, kept)));
  return { paths, kept };
}

/** A reply as it is compared. A page is drawn anew by each release, so only its title is. */
export async function readBack(client, path) {
  const { status, headers, body } = await client.get(path);
  assert.equal(status, 200, `${path}: ${JSON.stringify(body).slice(0, 300)}`);
  const type = headers.get('content-type');
  if (type.startsWith('text/html')) return /<title>.*<\/title>/.exec(body)[0];
  if (type.startsWith('text/event-stream')) return String(body).match(/^(id|event): .*/gm);
  return Buffer.isBuffer(body) ? body.toString('base64') : body;
}
