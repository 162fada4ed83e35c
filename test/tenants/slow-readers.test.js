import { exportTenant } from '../../dist/services/tenants/export.js';
import { BUILDS } from '../support/gates.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, succeed } from '../support/teams.js';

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
