import type { AuditOrigin } from '../../schemas/generated/tenants.js';
import { wholeTenant, type Scope } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Permission } from './permissions.js';

export const DEFAULT_SCOPE: Scope = { tenantId: 'default-dev-tenant', workspaceId: 'default-workspace' };

/** What a request was let in on. It can be checked again later, on any server, and cannot itself let anybody in. */
export interface Pass extends Scope {
  /** See `Credential.reference`. */
  credential: string;
  expiresAt?: number;
  isAdministering?: boolean;
}

export interface Actor extends Scope {
  userId: string;
  /** The one user of local mode, who sits at the server's own machine. */
  isLocal: boolean;
  permissions: ReadonlySet<Permission>;
  /** For the audit log. A job has none. */
  origin?: AuditOrigin;
  /** Nor has a job one of these. */
  pass?: Pass;
  /** The member whose roles bound what it may do. */
  memberId?: string;
  /** When its API key ends, if it acts by one that does. */
  keyExpiresAt?: number;
  /** An administrator of the tenant who is no member here, and so reaches only this workspace's settings. */
  isOutsider?: boolean;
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

/** The part of the directory that the actor administers. */
export const reachOf = (actor: Actor): Scope => (can(actor, 'tenant:manage') ? wholeTenant(actor) : actor);

/** The refusal for one who holds none of `wanted`. An empty list asks for nothing. */
export function lackOf(held: ReadonlySet<Permission>, wanted: Permission[]): CodedError | undefined {
  if (wanted.length === 0 || wanted.some((permission) => held.has(permission))) return undefined;
  const details = `Requires ${wanted.join(' or ')}`;
  return new CodedError('forbidden', `Forbidden. ${details}: ask an administrator for it.`, { details });
}

/** Passes if the actor has any one of `permissions`. */
export function requirePermission(actor: Actor, ...permissions: Permission[]): void {
  const refusal = lackOf(actor.permissions, permissions);
  if (refusal) throw refusal;
}

export const canGrant = (actor: Actor, permissions: Permission[]): boolean =>
  permissions.every((permission) => can(actor, permission));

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
