import { exportTenant } from '../../dist/services/tenants/export.js';
import { launchesAround } from '../support/builds.js';
import { BUILDS, uploadBuild } from '../support/gates.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, operatorOf, succeed } from '../support/teams.js';

const server = await teamServer();

t.test("tenants who read their exports slowly do not hold up another's", async (t) => {
  const begun = [];
  for (const tenantId of ['slow-1', 'slow-2', 'slow-3']) {
    await succeed(operatorOf(server, tenantId).get(BUILDS));
    const pieces = exportTenant(server.services.db, { tenantId, workspaceId: 'default-workspace' });
    await pieces.next();
    begun.push({ pieces, head: (await pieces.next()).value });
  }
  t.strictSame(
    begun.map(({ head }) => /"tenantId":"(.*?)"/.exec(head)[1]),
    ['slow-1', 'slow-2', 'slow-3'],
  );
  for (const { pieces } of begun) await pieces.return();
});

t.test('large rows of any table are read one at a time, however well they compress', async (t) => {
  await uploadBuild(operatorOf(server, 'large'), launchesAround(200));
  await inDatabase(
    server,
    `INSERT INTO runs (tenant_id, workspace_id, id, user_id, kind, status, input, completed_at)
     SELECT 'large', 'default-workspace', 'run-' || copy, 'a', 'batch', 'completed', to_json(repeat('a', 2000000)), now()
     FROM generate_series(1, 5) AS copy`,
  );
  const pieces = [];
  for await (const piece of exportTenant(server.services.db, {
    tenantId: 'large',
    workspaceId: 'default-workspace',
  }))
    pieces.push(piece);
  t.strictSame(pieces.map(({ length }) => Math.round(length / 2_000_000)).filter(Boolean), [1, 1, 1, 1, 1]);
  t.strictSame(
    JSON.parse(pieces.join('')).bundle.runs.map(({ id }) => id),
    ['run-1', 'run-2', 'run-3', 'run-4', 'run-5'],
  );
});
