import type { Role } from '../../schemas/generated/access.js';
import { distinct } from '../platform/collections.js';

const ORG: Role[] = ['org_admin'];
const ADMINS: Role[] = [...ORG, 'workspace_admin'];
const OWNERS: Role[] = [...ADMINS, 'personal_workspace_owner'];
const ANALYSTS: Role[] = [...OWNERS, 'analyst'];
const READERS: Role[] = [...ANALYSTS, 'viewer'];

/** Each permission, and who holds it: these roles, a scope of its name, the scope `*`, and any scope under `also`. */
const GRANTS = {
  'trace:read': { roles: READERS },
  'report:read': { roles: READERS },
  'analysis_result:read': { roles: READERS },
  'comparison:read': { roles: READERS },
  'trace:write': { roles: ANALYSTS },
  'trace:download': { roles: ANALYSTS },
  'trace:delete_own': { roles: ANALYSTS, also: ['trace:write', 'trace:delete'] },
  'agent:run': { roles: ANALYSTS },
  'analysis_result:create': { roles: ANALYSTS },
  'analysis_result:share': { roles: ANALYSTS, also: ['analysis_result:write'] },
  'comparison:create': { roles: ANALYSTS },
  'codebase:read': { roles: ANALYSTS },
  'self_evolution:read': { roles: ANALYSTS },
  'trace:delete_any': { roles: OWNERS, also: ['trace:delete:any'] },
  'report:delete': { roles: OWNERS, also: ['report:write'] },
  'analysis_result:delete': { roles: OWNERS, also: ['analysis_result:write', 'analysis_result:delete_any'] },
  'codebase:manage': { roles: OWNERS },
  'provider:manage_workspace': { roles: OWNERS },
  'audit:read': { roles: ADMINS },
  'runtime:manage': { roles: ADMINS },
  'self_evolution:curate': { roles: ADMINS },
  'self_evolution:export': { roles: ADMINS },
  'self_evolution:apply': { roles: ADMINS },
  'self_evolution:revert': { roles: ADMINS },
  'api_key:read': { roles: ADMINS },
  'api_key:write': { roles: ADMINS },
  'workspace:manage': { roles: ADMINS },
  'quota:manage': { roles: ADMINS },
  'codebase:admin': { roles: ORG },
  'provider:manage_org': { roles: ORG },
  'tenant:manage': { roles: ORG },
  'tenant:export': { roles: ORG },
  'tenant:delete': { roles: ORG },
  'tenant:metadata': { roles: [...ORG, 'tenant_admin'] },
} satisfies Record<string, Grant>;

interface Grant {
  roles: Role[];
  also?: string[];
}

export type Permission = keyof typeof GRANTS;

const ROWS = Object.entries(GRANTS) as [Permission, Grant][];
const where = (holds: (permission: Permission, grant: Grant) => boolean): Permission[] =>
  ROWS.filter((row) => holds(...row)).map(([permission]) => permission);

export const ALL_PERMISSIONS: ReadonlySet<Permission> = new Set(where(() => true));
export const DEFAULT_SCOPES = ['trace:read', 'trace:write', 'agent:run', 'report:read'];

/** These reach past one workspace, so a member holds them in all of theirs. */
export const TENANT_ROLES: Role[] = ['org_admin', 'tenant_admin'];

export const permissionsOfRoles = (held: Role[]): Permission[] =>
  where((_permission, { roles }) => held.some((role) => roles.includes(role)));

export const permissionsOfKey = ({ roles, scopes }: { roles: Role[]; scopes: string[] }): Permission[] =>
  distinct([...permissionsOfRoles(roles), ...permissionsOfScopes(scopes)]);

/** All that the key holds and, if it reaches every workspace, the right to manage them. */
export const permissionsToRevoke = ({
  roles = [],
  scopes,
  workspaceId,
}: {
  roles?: Role[];
  scopes: string[];
  workspaceId?: string | null;
}): Permission[] => permissionsOfKey({ roles, scopes: workspaceId ? scopes : [...scopes, 'tenant:manage'] });

export const permissionsOfScopes = (scopes: string[]): Permission[] =>
  where((permission, { also = [] }) => scopes.some((scope) => ['*', permission, ...also].includes(scope)));
