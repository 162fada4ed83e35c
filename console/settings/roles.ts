import type { Role } from '../../schemas/generated/access.js';
import { canGrant, permissionsOfRoles, type Actor } from '../../services/access/index.js';

export const ROLES: Record<Role, { name: string; may: string }> = {
  viewer: { name: 'Viewer', may: 'Reads traces and results, and runs Skills and SQL.' },
  analyst: { name: 'Analyst', may: 'Also uploads, and runs batches, gates and the agent.' },
  personal_workspace_owner: { name: 'Owner', may: 'Also deletes anything, and manages providers.' },
  workspace_admin: { name: 'Administrator', may: 'Also deletes anything here, and manages these settings.' },
  org_admin: {
    name: 'Organisation administrator',
    may: 'Also administers every workspace, and can export or delete them all.',
  },
  tenant_admin: { name: 'Overseer', may: "Only lists the organisation's workspaces and counts, by the API." },
};

export const mayGrant = (actor: Actor, role: Role): boolean => canGrant(actor, permissionsOfRoles([role]));

/** As the options of a list. Only signing in makes the owner of a personal workspace. */
export const grantableRoles = (actor: Actor): [Role, string][] =>
  (Object.keys(ROLES) as Role[])
    .filter((role) => role !== 'personal_workspace_owner' && mayGrant(actor, role))
    .map((role) => [role, ROLES[role].name]);
