// Every operation of the contract has a row in test/isolation. A row says who may call it, and how.
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { sql } from 'kysely';
import { operations } from '../support/contract.js';
import { fenceIn } from '../support/fence.js';
import { requestsFor } from '../support/generated-requests.js';
import { signIn, startIdentityProvider } from '../support/identity-provider.js';
import { pageRoutes, pageRows, walkPages } from '../support/page-isolation.js';
import { startServer } from '../support/server.js';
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
import { createWorld, SECRET } from '../support/world.js';

/** Each lacks what the next one has. */
const ROLES = ['tenant_admin', 'viewer', 'analyst', 'workspace_admin', 'org_admin'];
const HOME = 'default-workspace';

// A generated request can hold any URL or port.
const strayConnections = fenceIn();

const files = readdirSync(import.meta.dirname).filter((name) => /(?<!\.test)\.js$/.test(name));
const families = await Promise.all(files.map((file) => import(`./${file}`)));
/** `ONLY=pattern` walks just the operations whose id matches, and the pages whose path does. */
const only = process.env.ONLY && new RegExp(process.env.ONLY);
const whole = { skip: only && 'ONLY is set' };

const server = await startServer(t, {
  ...(await startIdentityProvider(t)),
  ...Object.assign({}, ...families.map(({ settings }) => settings)),
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: '1000000',
});
const members = Object.fromEntries(
  await Promise.all(ROLES.map(async (role) => [role, await signIn(server, role)])),
);
const { tenantId } = members.viewer.session;
const operator = operatorOf(server, tenantId);
const neighbour = await signIn(server, 'neighbour');
await succeed(operator.post(WORKSPACES, { workspaceId: 'next-door' }));
await succeed(
  operator.put(`${WORKSPACES}/next-door/members/${neighbour.session.userId}`, { role: 'workspace_admin' }),
);
for (const role of ROLES)
  await succeed(operator.put(`${WORKSPACES}/${HOME}/members/${members[role].session.userId}`, { role }));
const stranger = await withNewKey(server, operatorOf(server, 'stranger'), { scopes: '*', workspaceId: null });

// The tenant's administrator made everything, so a weaker role fails for its role alone.
const owner = await withNewKey(server, operator, {
  scopes: '*',
  ownerUserId: members.org_admin.session.userId,
});
const world = { ...(await createWorld(owner)), t, server, tenantId };
const rows = {};
for (const family of families) Object.assign(rows, await family.default(world));

const rowOf = ({ operationId }) => rows[operationId.replace(/Legacy$/, '')];
const walked = operations.filter(
  (operation) => rowOf(operation) && (!only || only.test(operation.operationId)),
);
const guarded = walked
  .filter((operation) => rowOf(operation)?.role)
  .sort((a, b) => (rowOf(a).order ?? 0) - (rowOf(b).order ?? 0));

/** A row's request. What an operation uses up, its `fresh` makes anew. */
const requestOf = async (row) => ({ ...row, ...(await row.fresh?.()) });

function send(client, { method, path }, { params = {}, query, json, form, headers }, workspaceId) {
  const search = new URLSearchParams({ ...(!path.includes('{workspaceId}') && { workspaceId }), ...query });
  const filled = path.replaceAll(/{(\w+)}/g, (_match, name) =>
    encodeURIComponent({ workspaceId, ...params }[name].toWellFormed()),
  );
  return client.request(method, `${filled}?${search}`, { json, headers, ...(form && { body: form() }) });
}

// On a slow machine the sign-ins' states would be swept away before the tables are checked.
await inDatabase(server, "UPDATE spent_states SET expires_at = now() + interval '1 day'");

t.test('every operation has a row, and only the marked ones are public', whole, async (t) => {
  t.strictSame(
    operations.filter((operation) => !rowOf(operation)).map(({ operationId }) => operationId),
    [],
  );
  t.strictSame(
    operations.filter((operation) => !operation['x-permission']).map(({ operationId }) => operationId),
    operations.filter((operation) => rowOf(operation)?.isPublic).map(({ operationId }) => operationId),
  );
});

t.test('each page and form has a row, and is refused to all but those it is for', async (t) => {
  const [rows, all] = [await pageRows(world), pageRoutes(server)];
  t.strictSame(
    all.filter(({ name, isPublic }) => !rows[name] || isPublic !== Boolean(rows[name].isPublic)),
    [],
  );
  const routes = all.filter(({ name }) => rows[name] && (!only || only.test(name)));
  await walkPages(t, { server, rows, routes, roles: ROLES, members, neighbour, stranger, home: HOME });
});

t.test('each operation is refused to all but those it is for', async (t) => {
  for (const operation of guarded) {
    const row = await requestOf(rowOf(operation));
    const attempt = (client, workspaceId = HOME) => send(client, operation, row, workspaceId);
    const { refusedAs = 403, absentAs = 404, succeedsAs = 'success' } = row;
    const outcomeOf = ({ status, body }) => {
      if (status >= 300) return status;
      return (Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body)).includes(SECRET)
        ? 'saw our data'
        : 'saw none of it';
    };
    // In their own workspace, others either find no such object or get their own.
    const atHome = row.names ? absentAs : 'saw none of it';
    const reach = row.role === 'org_admin' ? 403 : atHome;

    const got = {
      noCredential: outcomeOf(await attempt(server)),
      weakerRole: outcomeOf(await attempt(members[ROLES[ROLES.indexOf(row.role) - 1] ?? 'viewer'])),
      otherWorkspace: outcomeOf(await attempt(neighbour)),
      otherWorkspaceAtHome: outcomeOf(await attempt(neighbour, 'next-door')),
      otherTenant: outcomeOf(await attempt(stranger.as({ 'x-tenant-id': tenantId }))),
    };
    const own = await attempt(row.caller ?? members[row.isOwnersOnly ? 'org_admin' : row.role]);
    t.strictSame(
      { ...got, own: own.status < 300 ? 'success' : succeedsAs === own.status ? succeedsAs : own.body },
      {
        noCredential: 401,
        weakerRole: row.role === 'tenant_admin' ? 403 : refusedAs,
        otherWorkspace: 404,
        otherWorkspaceAtHome: row.role === 'tenant_admin' ? 403 : reach,
        otherTenant: atHome,
        own: succeedsAs,
        ...row.expected,
      },
      `${operation.method} ${operation.path}`,
    );
    await row.undo?.();
  }
});

t.test('every table has row-level security, which stops a query with no filter', whole, async (t) => {
  const tables = await inDatabase(
    server,
    `SELECT relname AS name, relrowsecurity AS secured,
            ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = pg_class.oid) AS columns
     FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm') AND relnamespace = 'public'::regnamespace AND relname NOT LIKE 'kysely%'`,
  );
  const scopes = [
    [tenantId, HOME],
    [tenantId, 'next-door'],
    ['stranger', HOME],
    ['nobody', HOME],
  ];
  for (const { name, secured, columns } of tables) {
    t.ok(secured && columns.includes('tenant_id'), name);
    const all = await inDatabase(
      server,
      `SELECT tenant_id, ${columns.includes('workspace_id') ? 'workspace_id' : name === 'workspaces' ? 'id' : 'NULL'} AS place FROM ${name}`,
    );
    t.ok(all.length > 0, `${name} has rows to hide`);
    for (const [tenantId, workspaceId] of scopes) {
      const { rows } = await server.services.db.scoped({ tenantId, workspaceId }, (tx) =>
        sql`SELECT FROM ${sql.table(name)}`.execute(tx),
      );
      t.equal(
        rows.length,
        all.filter((row) => row.tenant_id === tenantId && (row.place ?? workspaceId) === workspaceId).length,
        `${name} in ${workspaceId}`,
      );
    }
  }
  const asNobody = (query) =>
    server.services.db.scoped({ tenantId: 'nobody', workspaceId: HOME }, (tx) => query.execute(tx));
  await t.rejects(asNobody(sql`INSERT INTO blobs VALUES ('stranger', 'x', 1)`), /row-level security/);
  await t.rejects(asNobody(sql`DELETE FROM audit_events`), /permission denied/);
  await t.rejects(asNobody(sql`SELECT FROM pgboss.job`), /permission denied/);
});

t.test('requests generated from the contract, valid or not, never get a 500', async (t) => {
  let sent = 0;
  for (const operation of walked.filter(({ deprecated }) => !deprecated)) {
    const row = await requestOf(rowOf(operation));
    const failures = [];
    for (const request of fc.sample(await requestsFor(operation, row), {
      seed: 5,
      numRuns: Number(process.env.TEST_GENERATED_REQUESTS ?? 20),
    })) {
      const { status } = await send(row.caller ?? owner, operation, request, HOME);
      if (status === 500)
        failures.push(
          JSON.stringify(request, ['params', 'query', 'json', ...Object.keys(request.json ?? {})]),
        );
      if (row.undo) await row.undo();
      sent++;
    }
    t.strictSame(failures, [], `${operation.method} ${operation.path}`);
  }
  t.ok(only || sent > 0);
  t.strictSame(strayConnections, [], 'and none makes the server connect elsewhere');
});

t.test('the export holds no secret, and a purge leaves only its proof', whole, async (t) => {
  const exported = JSON.stringify(await succeed(operator.get('/api/export/tenant')));
  const hashes = await inDatabase(
    server,
    'SELECT token_hash FROM api_keys UNION SELECT token_hash FROM sign_ins',
  );
  t.match(exported, SECRET);
  for (const secret of [
    owner.token.split('.')[1],
    members.viewer.token,
    ...world.secrets,
    ...hashes.map((row) => row.token_hash),
  ]) {
    if (exported.includes(secret)) t.fail(`the export holds ${secret}`);
  }

  for (const { id } of await inDatabase(server, 'SELECT id FROM runs WHERE completed_at IS NULL')) {
    await server.services.runs.cancel({ tenantId, workspaceId: HOME }, { id });
  }
  await inDatabase(server, 'UPDATE viewer_leases SET expires_at = now()');
  await owner.run('startup_analysis', (await owner.upload(world.unseenTrace())).id);
  const kept = await stranger.upload(world.traceContent);
  const theirFiles = (
    await inDatabase(server, `SELECT sha256 FROM blobs WHERE tenant_id <> '${tenantId}'`)
  ).map((row) => row.sha256);
  const job = await purgeTenant(server, tenantId);
  t.hasStrict(job, { status: 'completed', proof: { tenantId, dataPathRemoved: true } });

  const tables = await inDatabase(
    server,
    `SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`,
  );
  const traces = [];
  for (const { schemaname, tablename } of tables) {
    const found = await inDatabase(
      server,
      `SELECT FROM ${schemaname}.${tablename} AS row WHERE row::text ~ '${tenantId}|${SECRET}'`,
    );
    if (found.length > 0) traces.push(tablename);
  }
  t.strictSame(traces, ['tombstones']);
  t.strictSame(server.stores.files().sort(), theirFiles.sort());
  await eventually(() => server.services.analysis.engine.stats(tenantId).loaded.length === 0);
  t.equal((await operator.get('/api/debug')).body.legacyAgentApiUsage.totalLegacyRequests, 0);
  for (const client of [owner, members.org_admin]) t.equal((await client.get('/api/traces')).status, 401);
  await t.rejects(signIn(server, 'admin'), /TENANT_TOMBSTONED/);
  t.ok((await stranger.run('startup_analysis', kept.id)).success, 'the same bytes of another tenant stay');
});
