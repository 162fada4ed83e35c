import { ASYNC, BATCHES, fullyDrawnAfter, readEvents, runBatch, WORKSPACE } from '../support/runs.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, statusOf } from '../support/teams.js';

const server = await teamServer();

t.test('health, legacy paths and the runtime page', async (t) => {
  const operator = operatorOf(server, 'runtime').as({ 'user-agent': 'old-script' });
  t.hasStrict((await operator.get('/api/runtime-health')).body, {
    aiPolicy: { aiEnabled: true, source: 'system_default', blockedFeatures: [] },
    aiEngine: { aiEnabled: true, authRequired: true },
  });
  const { id } = await operator.upload(fullyDrawnAfter(200));
  await operator.get(`${WORKSPACE}/traces`);
  const gone = await operator.post('/api/agent/abc/status', {});
  t.hasStrict(gone, { status: 410, body: { migration: { successor: '/api/agent/v1/abc/status' } } });
  t.match(gone.headers.get('link'), '</api/agent/v1>');
  t.equal((await operator.get('/api/agent/llm/chat')).body.migration.successor, '/api/agent/v1/analyze');
  t.equal(await statusOf(server.get('/api/agent/abc')), 401);
  for (const path of ['/api/agent/v1/llm/chat', '/api/advanced-ai/chat'])
    t.equal(await statusOf(operator.post(path, {})), 404);
  t.hasStrict((await operator.get('/api/debug')).body.legacyAgentApiUsage, {
    totalLegacyRequests: 4,
    topPaths: [{ key: '/api/agent/*', count: 3, methods: ['POST', 'GET'] }],
    topCallers: [{ key: 'old-script', count: 4 }],
  });

  const batch = await runBatch(operator, [id], {}, ASYNC);
  await readEvents(operator, `${BATCHES}/${batch.id}/stream`);
  t.hasStrict((await operator.get('/api/admin/runtime')).body, {
    processors: { traceIds: [id] },
    events: { recentAgentEvents: [{ runId: batch.id, type: 'run_completed' }] },
  });
});
