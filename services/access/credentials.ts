import type { Config } from '../platform/config.js';
import { wholeTenant, type Database } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import { findPerson, hasWorkspace, membershipIn, rolesIn } from './directory.js';
import { ALL_PERMISSIONS, permissionsOfRoles, permissionsOfScopes, type Permission } from './permissions.js';
import type { LookUp } from './privileged.js';
import { isSameSecret, KEY_PREFIX, SESSION_PREFIX } from './tokens.js';

/** Writing `lastUsedAt` on every request would make all of a key's requests wait for one row. */
const LAST_USED_PRECISION_MS = 60_000;

export interface Credential {
  /** `local`, `operator`, `session` or an API key's id. */
  id: string;
  userId: string;
  /** Where the credential binds one, no header can replace it. */
  tenantId?: string;
  workspaceId?: string;
  /** What it may do in a workspace, and whether it reaches that workspace's data at all. */
  standingIn(workspaceId: string): Promise<{ permissions: Iterable<Permission>; isInside: boolean }>;
}

const unbound = (id: string, userId: string): Credential => ({
  id,
  userId,
  standingIn: () => Promise.resolve({ permissions: ALL_PERMISSIONS, isInside: true }),
});

export const LOCAL_USER: Credential = unbound('local', 'dev-user-123');

export const unauthorized = (details: string): CodedError =>
  new CodedError(
    'unauthorized',
    `Unauthorized. ${details}. Sign in, or send an API key as "Authorization: Bearer" or "X-API-Key".`,
    { details },
  );

export function credentialReader(
  db: Database,
  lookUp: LookUp,
  { operatorKey, oidc }: Config['access'],
): (token: string) => Promise<Credential> {
  async function session(token: string): Promise<Credential> {
    const row = oidc && (await lookUp.signIn(sha256(token)));
    const person =
      row &&
      (await db.scoped(wholeTenant({ tenantId: row.tenant_id }), (tx) =>
        findPerson(tx, row.user_id, oidc.admins),
      ));
    if (!row || !person || !membershipIn(person, row.workspace_id))
      throw unauthorized('The session has ended');
    return {
      id: 'session',
      userId: row.user_id,
      tenantId: row.tenant_id,
      workspaceId: row.workspace_id,
      standingIn: (workspaceId) =>
        Promise.resolve({
          permissions: permissionsOfRoles(rolesIn(person, workspaceId)),
          isInside: membershipIn(person, workspaceId) !== undefined,
        }),
    };
  }

  async function storedKey(token: string): Promise<Credential> {
    const key = await lookUp.key(sha256(token));
    const now = new Date();
    if (!key) throw unauthorized('The API key is not valid');
    if (key.revoked_at) throw unauthorized('The API key was revoked');
    if (key.expires_at && key.expires_at <= now) throw unauthorized('The API key has expired');
    return {
      id: key.id,
      userId: key.owner_user_id ?? key.id,
      tenantId: key.tenant_id,
      workspaceId: key.workspace_id ?? undefined,
      standingIn: (workspaceId) =>
        db.scoped(wholeTenant({ tenantId: key.tenant_id }), async (tx) => {
          if (+now - +(key.last_used_at ?? 0) > LAST_USED_PRECISION_MS) {
            await tx.updateTable('api_keys').set({ last_used_at: now }).where('id', '=', key.id).execute();
          }
          const isInside = key.workspace_id
            ? key.workspace_id === workspaceId
            : await hasWorkspace(tx, workspaceId);
          const permissions = permissionsOfScopes(key.scopes);
          const owner = key.owner_user_id && (await findPerson(tx, key.owner_user_id, oidc?.admins));
          if (!owner) return { permissions, isInside };
          // A person's key can never do more than they can now.
          const held = permissionsOfRoles(rolesIn(owner, workspaceId));
          return {
            permissions: permissions.filter((permission) => held.includes(permission)),
            isInside:
              isInside && (held.includes('tenant:manage') || membershipIn(owner, workspaceId) !== undefined),
          };
        }),
    };
  }

  return async (token) => {
    if (operatorKey && isSameSecret(token, operatorKey))
      return unbound('operator', `api-key-${sha256(token).slice(0, 8)}`);
    if (token.startsWith(SESSION_PREFIX)) return session(token);
    if (token.startsWith(KEY_PREFIX)) return storedKey(token);
    throw unauthorized('The API key is not valid');
  };
}
