import type { Selectable } from 'kysely';
import type { Config } from '../platform/config.js';
import { wholeTenant, type Database, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import { findPerson, hasWorkspace, membershipIn, rolesIn, type Person } from './directory.js';
import { ALL_PERMISSIONS, permissionsOfKey, permissionsOfRoles, type Permission } from './permissions.js';
import type { LookUp } from './privileged.js';
import { isSameSecret, KEY_PREFIX, SESSION_PREFIX } from './tokens.js';

/** Writing `lastUsedAt` on every request would make all of a key's requests wait for one row. */
const LAST_USED_PRECISION_MS = 60_000;

export interface Credential {
  /** `local`, `operator`, `session` or an API key's id. A session that a key was exchanged for has the key's. */
  id: string;
  /** Finds it again without its token: its kind, and the hash or id by which that kind is known. */
  reference: string;
  expiresAt?: number;
  /** When the API key ends, which a session of it may do sooner. */
  keyExpiresAt?: number;
  userId: string;
  /** Where the credential binds one, no header can replace it. */
  tenantId?: string;
  workspaceId?: string;
  /** What it may do in a workspace, and whether it reaches that workspace's data at all. */
  standingIn(
    workspaceId: string,
  ): Promise<{ permissions: Iterable<Permission>; isInside: boolean; memberId?: string }>;
  /** The workspaces whose data it reaches, or undefined for all of its tenant's. */
  reach(): Promise<string[] | undefined>;
}

export interface Credentials {
  /** Each throws a 401 unless the credential is live. */
  withToken(this: void, token: string): Promise<Credential>;
  withReference(reference: string): Promise<Credential>;
}

const unbound = (id: string, userId: string): Credential => ({
  id,
  reference: `${id}:${userId}`,
  userId,
  standingIn: () => Promise.resolve({ permissions: ALL_PERMISSIONS, isInside: true }),
  reach: () => Promise.resolve(undefined),
});

const workspacesOf = ({ memberships }: Person): string[] => memberships.map(({ workspaceId }) => workspaceId);

export const LOCAL_USER: Credential = unbound('local', 'dev-user-123');

export const unauthorized = (details: string): CodedError =>
  new CodedError(
    'unauthorized',
    `Unauthorized. ${details}. Sign in, or send an API key as "Authorization: Bearer" or "X-API-Key".`,
    { details },
  );

export function createCredentials(
  db: Database,
  lookUp: LookUp,
  { operatorKey, oidc }: Config['access'],
): Credentials {
  const operator = operatorKey
    ? unbound('operator', `api-key-${sha256(operatorKey).slice(0, 8)}`)
    : undefined;

  /** It has the key's rights at each moment, so it ends with the key. */
  function keySession(row: Selectable<Tables['sign_ins']>, key: Credential): Credential {
    const { tenant_id: tenantId } = row;
    return {
      ...key,
      reference: `session:${row.token_hash}`,
      expiresAt: Math.min(row.expires_at.getTime(), key.expiresAt ?? Infinity),
      tenantId,
      workspaceId: row.workspace_id,
      // The operator's session is bound to a tenant, and so makes no workspace by writing to it.
      standingIn: key.tenantId
        ? (workspaceId) => key.standingIn(workspaceId)
        : async (workspaceId) => ({
            ...(await key.standingIn(workspaceId)),
            isInside: await db.scoped(wholeTenant({ tenantId }), (tx) => hasWorkspace(tx, workspaceId)),
          }),
    };
  }

  async function session(hash: string, isInUse: boolean): Promise<Credential> {
    const row = await lookUp.signIn(hash);
    if (row?.key_reference) return keySession(row, await withReference(row.key_reference, isInUse));
    const person =
      row &&
      oidc &&
      (await db.scoped(wholeTenant({ tenantId: row.tenant_id }), (tx) =>
        findPerson(tx, row.user_id, oidc.admins),
      ));
    if (!row || !person || !membershipIn(person, row.workspace_id))
      throw unauthorized('The session has ended');
    return {
      id: 'session',
      reference: `session:${hash}`,
      expiresAt: row.expires_at.getTime(),
      userId: row.user_id,
      tenantId: row.tenant_id,
      workspaceId: row.workspace_id,
      standingIn: (workspaceId) =>
        Promise.resolve({
          permissions: permissionsOfRoles(rolesIn(person, workspaceId)),
          isInside: membershipIn(person, workspaceId) !== undefined,
          memberId: row.user_id,
        }),
      reach: () => Promise.resolve(workspacesOf(person)),
    };
  }

  /** The person whose present rights bound a key, if there is one. */
  async function personBehind(tx: Tx, key: Selectable<Tables['api_keys']>): Promise<Person | undefined> {
    const personId = key.member_id ?? key.owner_user_id;
    const person = personId ? await findPerson(tx, personId, oidc?.admins) : undefined;
    return (key.member_id ?? person?.user.signed_in_at) ? person : undefined;
  }

  async function storedKey(hash: string, isInUse: boolean): Promise<Credential> {
    const key = await lookUp.key(hash);
    const now = new Date();
    if (!key) throw unauthorized('The API key is not valid');
    if (key.revoked_at) throw unauthorized('The API key was revoked');
    if (key.expires_at && key.expires_at <= now) throw unauthorized('The API key has expired');
    return {
      id: key.id,
      reference: `key:${hash}`,
      expiresAt: key.expires_at?.getTime(),
      keyExpiresAt: key.expires_at?.getTime(),
      userId: key.owner_user_id ?? key.id,
      tenantId: key.tenant_id,
      workspaceId: key.workspace_id ?? undefined,
      standingIn: (workspaceId) =>
        db.scoped(wholeTenant({ tenantId: key.tenant_id }), async (tx) => {
          if (isInUse && +now - +(key.last_used_at ?? 0) > LAST_USED_PRECISION_MS) {
            await tx.updateTable('api_keys').set({ last_used_at: now }).where('id', '=', key.id).execute();
          }
          const isInside = key.workspace_id
            ? key.workspace_id === workspaceId
            : await hasWorkspace(tx, workspaceId);
          const permissions = permissionsOfKey(key);
          const person = await personBehind(tx, key);
          if (!person) return { permissions, isInside };
          if (person.memberships.length === 0) throw unauthorized("The API key's member was removed");
          // A person's key can never do more than they can now.
          const held = permissionsOfRoles(rolesIn(person, workspaceId));
          return {
            permissions: permissions.filter((permission) => held.includes(permission)),
            isInside:
              isInside && (held.includes('tenant:manage') || membershipIn(person, workspaceId) !== undefined),
            memberId: person.user.id,
          };
        }),
      async reach() {
        if (key.workspace_id) return [key.workspace_id];
        const person = await db.scoped(wholeTenant({ tenantId: key.tenant_id }), (tx) =>
          personBehind(tx, key),
        );
        return !person || person.tenantRoles.includes('org_admin') ? undefined : workspacesOf(person);
      },
    };
  }

  async function withReference(reference: string, isInUse = false): Promise<Credential> {
    const [kind, hash = ''] = reference.split(':');
    if (kind === 'session') return session(hash, isInUse);
    if (kind === 'key') return storedKey(hash, isInUse);
    if (reference === operator?.reference) return operator;
    throw unauthorized(
      kind === 'local' ? 'The server now needs a credential' : 'The operator key has changed',
    );
  }

  return {
    withReference,

    async withToken(token) {
      if (operator && isSameSecret(token, operatorKey ?? '')) return operator;
      if (token.startsWith(SESSION_PREFIX)) return session(sha256(token), true);
      if (token.startsWith(KEY_PREFIX)) return storedKey(sha256(token), true);
      throw unauthorized('The API key is not valid');
    },
  };
}
