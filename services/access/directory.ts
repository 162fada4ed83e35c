import type { Selectable } from 'kysely';
import type { Role, SessionMembership } from '../../schemas/generated/access.js';
import { distinct } from '../platform/collections.js';
import type { Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import type { Administrators } from '../platform/settings/access.js';
import { isAdministrator } from './administrators.js';
import { TENANT_ROLES } from './permissions.js';

/** Somebody who has signed in or been made a member, with all that they are a member of. */
export interface Person {
  user: Selectable<Tables['users']>;
  memberships: SessionMembership[];
  tenantRoles: Role[];
}

/** Takes a transaction on the whole tenant. */
export async function findPerson(
  tx: Tx,
  userId: string,
  admins?: Administrators,
): Promise<Person | undefined> {
  const user = await tx.selectFrom('users').selectAll().where('id', '=', userId).executeTakeFirst();
  if (!user) return undefined;
  const memberships = await tx
    .selectFrom('memberships')
    .innerJoin('workspaces', 'workspaces.id', 'workspace_id')
    .select(['workspace_id as workspaceId', 'name', 'role'])
    .where('user_id', '=', userId)
    .orderBy('name')
    .execute();
  const isNamed = admins && isAdministrator(admins, user);
  const held = [isNamed ? 'org_admin' : undefined, ...memberships.map(({ role }) => role)];
  return { user, memberships, tenantRoles: TENANT_ROLES.filter((role) => held.includes(role)) };
}

export const membershipIn = ({ memberships }: Person, id: string): SessionMembership | undefined =>
  memberships.find(({ workspaceId }) => workspaceId === id);

export const rolesIn = (person: Person, workspaceId: string): Role[] =>
  distinct([membershipIn(person, workspaceId)?.role, ...person.tenantRoles]);

export const hasWorkspace = async (tx: Tx, id: string): Promise<boolean> =>
  (await tx.selectFrom('workspaces').select('id').where('id', '=', id).executeTakeFirst()) !== undefined;

/** Creates the transaction's tenant and this workspace, if they are not there. */
export async function ensureWorkspace(
  tx: Tx,
  tenantName: string,
  workspace: { id: string; name: string; kind?: 'personal' },
): Promise<boolean> {
  await tx
    .insertInto('tenants')
    .values({ name: tenantName })
    .onConflict((row) => row.doNothing())
    .execute();
  const { numInsertedOrUpdatedRows } = await tx
    .insertInto('workspaces')
    .values(workspace)
    .onConflict((row) => row.doNothing())
    .executeTakeFirst();
  return Boolean(numInsertedOrUpdatedRows);
}

export const hasPurgeBegun = async (tx: Tx): Promise<boolean> =>
  (await tx
    .selectFrom('tombstones')
    .select('status')
    .where('status', 'in', ['purging', 'purged'])
    .executeTakeFirst()) !== undefined;
