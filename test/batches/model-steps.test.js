import { runGate } from '../support/gates.js';
import { startMockModel } from '../support/model.js';
import { fullyDrawnAfter, runBatch, uploadAll } from '../support/runs.js';
import { startServer } from '../support/server.js';
import { query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { succeed } from '../support/teams.js';

const model = await startMockModel(t);
const server = await startServer(t, model.settings());
const traceIds = await uploadAll(server, [fullyDrawnAfter(200), fullyDrawnAfter(260)]);
const SKILLS = {
  ...skill('worded', {
    steps: [
      query('facts', 'SELECT 7 AS locks'),
      { id: 'words', type: 'ai_summary', prompt: 'Sum up.', inputs: ['facts'] },
    ],
    metrics: [{ key: 'shop.locks', label: 'Locks', unit: 'count', from: 'facts.locks' }],
  }),
  ...skill('worded_each', {
    steps: [
      query('items', 'SELECT 1 AS n UNION SELECT 2'),
      { id: 'each', type: 'iterator', source: 'items', item_skill: 'worded' },
    ],
  }),
};
for (const yaml of Object.values(SKILLS)) await succeed(server.post('/api/admin/skills', { yaml }));
t.beforeEach(() => model.script(() => 'All is well.'));

t.test('a batch skips model steps, and says so', async (t) => {
  for (const skillId of ['worded', 'worded_each']) {
    const { status, perTrace, aggregate } = await runBatch(server, traceIds, { skillId });
    t.equal(status, 'completed');
    t.strictSame(perTrace[0].diagnostics, [
      { id: 'words_skipped', severity: 'info', message: 'Step words needs a model, and was skipped.' },
    ]);
    t.equal(
      aggregate.limitations[0],
      '2 of 2 traces had model steps skipped, since a batch calls no model (#0, #1).',
    );
  }
  t.strictSame(model.requests, []);
  t.equal((await server.run('worded', traceIds[0])).aiSummary, 'All is well.', 'a run by itself still asks');
});

t.test("a gate measures a Skill's metric without its model steps", async (t) => {
  const { benchmarks } = await runGate(server, {
    baseline: { traceIds: [traceIds[0]] },
    candidate: { traceIds: [traceIds[1]] },
    rules: [{ metric: 'shop.locks' }],
  });
  t.strictSame(benchmarks[0].metrics.find(({ key }) => key === 'shop.locks').candidate.values, [7]);
  t.strictSame(model.requests, []);
});
