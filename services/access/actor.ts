import type { AuditOrigin } from '../../schemas/generated/tenant.js';
import type { Scope } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import type { Permission } from './permissions.js';

export const DEFAULT_SCOPE: Scope = { tenantId: 'default-dev-tenant', workspaceId: 'default-workspace' };

export interface Actor extends Scope {
  userId: string;
  /** The one user of local mode, who sits at the server's own machine. */
  isLocal: boolean;
  permissions: ReadonlySet<Permission>;
  /** For the audit log. A job has none. */
  origin?: AuditOrigin;
}

/** Stands for a user in work that goes on after their request, whose permissions were checked then. */
export const onBehalfOf = ({ tenantId, workspaceId }: Scope, userId: string): Actor => ({
  tenantId,
  workspaceId,
  userId,
  isLocal: false,
  permissions: new Set(),
});

export const can = (actor: Actor, permission: Permission): boolean => actor.permissions.has(permission);

/** Passes if the actor has any one of `permissions`. */
export function requirePermission(actor: Actor, ...permissions: Permission[]): void {
  if (permissions.some((permission) => can(actor, permission))) return;
  const details = `Requires ${permissions.join(' or ')}`;
  throw new CodedError('forbidden', `Forbidden. ${details}: ask an administrator for it.`, { details });
}

/** Nobody can grant, or take away, what they lack. */
export function requireGrantable(actor: Actor, permissions: Permission[]): void {
  const lacking = permissions.filter((permission) => !can(actor, permission));
  if (lacking.length === 0) return;
  const details = `Requires ${lacking.join(', ')}`;
  throw new CodedError('forbidden', `Forbidden. You cannot grant or withdraw what you lack. ${details}.`, {
    details,
  });
}

export const workspaceNotFound = (): CodedError =>
  new CodedError(
    'workspace_not_found',
    'There is no such workspace for this credential. Check the id, or ask to be made a member.',
  );

export const tenantTombstoned = (): CodedError =>
  new CodedError('TENANT_TOMBSTONED', 'This tenant is being deleted, and takes no new work.', {
    status: 'tenant_tombstoned',
  });
