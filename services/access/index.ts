import { timingSafeEqual } from 'node:crypto';
import type { Config } from '../platform/config.js';
import type { Scope } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';

export type Permission =
  | 'trace:read'
  | 'trace:write'
  | 'trace:download'
  | 'trace:delete_own'
  | 'trace:delete_any'
  | 'agent:run'
  | 'runtime:manage'
  | 'report:read'
  | 'report:delete'
  | `analysis_result:${'read' | 'create' | 'share' | 'delete'}`
  | `comparison:${'read' | 'create'}`;

export interface Actor extends Scope {
  userId: string;
  /** The one user of local mode, who sits at the server's own machine. */
  isLocal: boolean;
  permissions: ReadonlySet<Permission | '*'>;
}

/** What a request says about who is calling, and where. */
export interface Claims {
  key?: string;
  tenantId?: string;
  workspaceId?: string;
}

export interface Access {
  teamMode: boolean;
  authenticate(claims: Claims): Actor;
}

const SCOPE_ID = /^[A-Za-z0-9._:-]{1,128}$/;
const EVERYTHING = new Set(['*'] as const);

export const can = (actor: Actor, permission: Permission): boolean =>
  actor.permissions.has('*') || actor.permissions.has(permission);

/** Passes if the actor has any one of `permissions`. */
export function requirePermission(actor: Actor, ...permissions: Permission[]): void {
  if (permissions.some((permission) => can(actor, permission))) return;
  const details = `Requires ${permissions.join(' or ')}`;
  throw new CodedError('forbidden', `Forbidden. ${details}: ask an administrator for it.`, { details });
}

function scopeId(kind: string, id: string): string {
  if (SCOPE_ID.test(id)) return id;
  throw new CodedError('invalid_request', `A ${kind} id is 1 to 128 letters, digits or any of . _ : -`);
}

export function createAccess({ operatorKey, teamMode }: Config['access']): Access {
  const operatorHash = operatorKey && sha256(operatorKey);

  function userOf(key: string | undefined): string {
    if (!teamMode) return 'dev-user-123';
    if (key && operatorHash && timingSafeEqual(Buffer.from(sha256(key)), Buffer.from(operatorHash))) {
      return `api-key-${operatorHash.slice(0, 8)}`;
    }
    throw new CodedError(
      'unauthorized',
      'Unauthorized. Send an API key as "Authorization: Bearer" or "X-API-Key".',
      {
        details: key ? 'The API key is not valid' : 'No API key was sent',
      },
    );
  }

  return {
    teamMode,
    authenticate: ({ key, tenantId = 'default-dev-tenant', workspaceId = 'default-workspace' }) => ({
      userId: userOf(key),
      isLocal: !teamMode,
      tenantId: scopeId('tenant', tenantId),
      workspaceId: scopeId('workspace', workspaceId),
      permissions: EVERYTHING,
    }),
  };
}
