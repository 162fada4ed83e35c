// One run of each kind that states figures, from built inputs alone. Any release can be asked for them.
import { ask } from './agent.js';
import { benchmarkData, runGate, uploadBuild } from './gates.js';
import { callTool } from './model.js';
import { folderOf, noisyLaunch } from './planted.js';
import { fullyDrawnAfter, runBatch, uploadAll } from './runs.js';

const lateBy = (ms) =>
  fullyDrawnAfter(ms, {}, ({ app }) => app.main.slice('login password=hunter2024', 300, 5));
export const TRACES = { 'a.pftrace': lateBy(412), 'b.pftrace': lateBy(2500), 'c.pftrace': lateBy(1800) };

const launches = (seed, extra) => folderOf(4, (index) => noisyLaunch(seed + index, extra));
export const BUILDS = { before: launches(1), after: launches(11, { io: 40 }) };

const STEPS = [
  callTool('invoke_skill', { skillId: 'startup_analysis' }),
  callTool('execute_sql', { sql: "SELECT name, dur / 1e6 AS dur_ms FROM slice WHERE name GLOB 'login*'" }),
];

function reply({ toolResults }) {
  if (toolResults.length < STEPS.length) return STEPS[toolResults.length];
  const [{ tables }, login] = toolResults.map((result) => JSON.parse(result));
  const table = tables.find(({ columns }) => columns.includes('ttfd_ms'));
  return [
    `Full display takes 412.0 ms [${table.id}:0:ttfd_ms], and a guess is 77 ms.`,
    `"login password=hunter2024" takes 5 ms [${login.id}:0:dur_ms].`,
  ].join('\n');
}

/** Returns the runs' ids by name. */
export async function runOneOfEach(server, model) {
  model.script(reply);
  const traceIds = await uploadAll(server, Object.values(TRACES));
  const reported = (runs) => benchmarkData({ timeToInitialDisplayMs: runs });
  const build = async (...args) => ({ buildId: (await uploadBuild(server, ...args)).id });
  const gate = async (baseline, candidate, options) =>
    (await runGate(server, { baseline, candidate, ...options })).id;

  for (const shift of [0, 1, -1, 2])
    await build(reported([199, 200, 201, 202, 198].map((ms) => ms + shift)), {
      branch: 'main',
      commit: `c${shift}`,
    });
  const [usual, withHiccup] = [
    await build(reported([200, 203, 198, 201])),
    await build(reported([201, 199, 202, 290])),
  ];
  const slower = await build(reported([249, 250, 251, 252, 248]));
  return {
    analysis: (await ask(server, { traceId: traceIds[0], query: 'Why is the launch slow?' })).runId,
    batch: (await runBatch(server, traceIds)).id,
    traced: await gate(await build(BUILDS.before), await build(BUILDS.after)),
    branch: await gate({ branch: 'main' }, slower),
    paired: await gate(usual, slower, { paired: true }),
    hiccup: await gate(usual, withHiccup),
    passed: await gate(usual, usual),
  };
}
