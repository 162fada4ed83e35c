// `scripts/with-postgres.sh node test/releases/2e5b86b/record.js CHECKOUT` has a built checkout of that release write
// the replays and keys of this folder. Their tokens open nothing but a database that a test has filled.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import { AGENT, ask } from '../../support/agent.js';
import { runOnFlutterApp } from '../../support/flutter-runs.js';
import { runOnSleepyLaunch } from '../../support/launch-scenes.js';
import { startMockModel } from '../../support/model.js';
import { exportRun } from '../../support/replay.js';
import { runOneOfEach } from '../../support/replayed-runs.js';
import { runOnRetailPhone, runOnSilentApp } from '../../support/retail-runs.js';
import { fullyDrawnAfter } from '../../support/runs.js';
import { serverStarter } from '../../support/server.js';
import { OPERATOR_KEY, operatorOf, succeed, withNewKey, WORKSPACES } from '../../support/teams.js';

const TABLES = [
  'tenants',
  'workspaces',
  'users',
  'memberships',
  'api_keys',
  'audit_events',
  'blobs',
  'traces',
  'runs',
  'agent_sessions',
  'agent_turns',
];
const command = resolve(process.argv[2], 'dist/cli/main.js');
const endings = [];
const t = { teardown: (end) => endings.push(end) };
const keep = (name, content) => writeFileSync(join(import.meta.dirname, name), content);

async function recordReplays() {
  const model = await startMockModel(t);
  const server = await (await serverStarter(t))(model.settings(), command);
  for (const [name, id] of Object.entries(await runOneOfEach(server, model)))
    keep(`${name}.zip`, (await exportRun(server, id)).zip);
}

async function recordReplaysWithoutModel(runOn) {
  const server = await (await serverStarter(t))({}, command);
  for (const [name, id] of Object.entries(await runOn(server)))
    keep(`${name}.zip`, (await exportRun(server, id)).zip);
}

async function recordKeys() {
  const start = await serverStarter(t);
  const keys = {};
  const paths = {};
  let server = await start({}, command);
  const make = async (name, maker, request) =>
    (keys[name] = await withNewKey(server, server.as(maker.headers), { scopes: '*', ...request }));
  const converse = async (name) => {
    const { id: traceId } = await keys[name].upload(fullyDrawnAfter(200));
    paths[name] =
      `${AGENT}/${(await ask(keys[name], { traceId, query: 'How long is the launch?' })).sessionId}/status`;
  };
  await make('ofLocalUser', server);
  await make('ofLocalKey', keys.ofLocalUser);
  await server.stop();

  server = await start({ SMARTPERFETTO_API_KEY: OPERATOR_KEY }, command);
  const operator = operatorOf(server, 'acme');
  await make('sole', operatorOf(server, 'solo'));
  await converse('sole');
  for (const name of ['firstOfOperator', 'secondOfOperator']) await make(name, operator);
  await make('maker', operator, { ownerUserId: null });
  for (const name of ['first', 'second']) await make(name, keys.maker);
  await make('deputy', operator, { ownerUserId: keys.maker.apiKey.id });
  await converse('first');

  await succeed(operator.post(WORKSPACES, { workspaceId: 'other' }));
  const member = (userId, workspaceId = 'default-workspace') =>
    `${WORKSPACES}/${workspaceId}/members/${userId}`;
  for (const path of [
    member('staying'),
    member('removed'),
    member('moved'),
    member('moved', 'other'),
    member('neighbour', 'other'),
  ])
    await succeed(operator.put(path, { role: 'workspace_admin' }));
  for (const name of ['staying', 'removed', 'moved', 'neighbour', 'stranger'])
    await make(name, operator, { ownerUserId: name });
  await make('ofRemoved', keys.removed);
  for (const name of ['removed', 'moved']) await succeed(operator.delete(member(name)));
  await server.stop();

  const client = new pg.Client(start.stores.settings.DATABASE_URL);
  await client.connect();
  const tables = {};
  for (const table of TABLES)
    tables[table] = (
      await client.query(`SELECT json_agg(stored)::text AS rows FROM ${table} AS stored`)
    ).rows[0].rows;
  await client.end();
  const tokens = Object.fromEntries(Object.entries(keys).map(([name, { token }]) => [name, token]));
  keep(
    'keys.json.gz',
    gzipSync(JSON.stringify({ migration: '0014-cluster', tables, files: {}, tokens, paths })),
  );
}

try {
  await recordReplays();
  for (const runOn of [runOnRetailPhone, runOnFlutterApp, runOnSilentApp, runOnSleepyLaunch])
    await recordReplaysWithoutModel(runOn);
  await recordKeys();
} finally {
  for (const end of endings.reverse()) await end();
}
