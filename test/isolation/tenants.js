import { admin } from '../support/rows.js';
import { operatorOf, purgeTenant, succeed, WORKSPACES } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ server, owner, tenantId }) {
  const org = { role: 'org_admin' };

  // These name their workspace as `id`, whatever workspace the caller says they are in.
  await succeed(owner.patch(`${WORKSPACES}/default-workspace`, { name: SECRET }));
  const home = {
    ...admin,
    params: { id: 'default-workspace', userId: 'guest' },
    expected: { otherWorkspaceAtHome: 404 },
  };
  const addGuest = () =>
    succeed(owner.put(`${WORKSPACES}/default-workspace/members/guest`, { displayName: SECRET }));
  await addGuest();

  const purged = { caller: operatorOf(server, 'purged'), job: await purgeTenant(server, 'purged') };
  const tombstone = { json: { confirmTenantId: tenantId }, names: true, absentAs: 400 };
  const lift = () => owner.delete('/api/tenant/tombstone');
  let workspaces = 0;

  return {
    listAuditEvents: admin,
    getTenantSummary: { role: 'tenant_admin' },
    listWorkspaces: { role: 'tenant_admin' },
    createWorkspace: { ...org, fresh: () => ({ json: { workspaceId: `new-${workspaces++}` } }) },
    updateWorkspace: {
      ...home,
      json: { quotaPolicy: null },
      undo: () => owner.patch(`${WORKSPACES}/default-workspace`, { quotaPolicy: null }),
    },
    get updateWorkspacePolicies() {
      return this.updateWorkspace;
    },
    listMembers: home,
    putMember: { ...home, json: { role: 'viewer' }, params: { ...home.params, userId: 'newcomer' } },
    removeMember: { ...home, names: true, fresh: async () => void (await addGuest()) },
    exportTenant: org,
    getTombstone: org,
    createTombstone: { ...org, ...tombstone, undo: lift },
    liftTombstone: {
      ...org,
      names: true,
      fresh: async () => void (await succeed(owner.post('/api/tenant/tombstone', tombstone.json))),
      undo: lift,
    },
    purgeTenant: { ...org, ...tombstone, json: { confirmTenantId: 'purged' }, caller: purged.caller },
    getPurgeJob: { ...org, names: true, params: { jobId: purged.job.id }, caller: purged.caller },
  };
}
