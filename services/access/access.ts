import type { AuditOrigin } from '../../schemas/generated/tenants.js';
import type { Config } from '../platform/config.js';
import { wholeTenant, type Database, type Scope } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { DEFAULT_SCOPE, tenantTombstoned, workspaceNotFound, type Actor, type Pass } from './actor.js';
import { createCredentials, LOCAL_USER, type Credential } from './credentials.js';
import { ensureWorkspace } from './directory.js';
import { createLapses, type Lapses } from './lapses.js';
import type { LookUp } from './privileged.js';

const SCOPE_ID = /^[A-Za-z0-9._:-]{1,128}$/;
const MAX_REMEMBERED_WORKSPACES = 10_000;

/** What a request says about where it wants to act. */
export interface Claims {
  /** From headers, which count only where the credential binds nothing. */
  wishes: Partial<Scope>;
  /** From the path or the query. */
  workspaceId?: string;
  /** It is about the workspace's settings, not its data, so the tenant's administrators need not be members. */
  isAdministering?: boolean;
  isWriting: boolean;
  origin?: AuditOrigin;
}

export interface Access {
  isTeamMode(): Promise<boolean>;
  /** Throws a 401 unless the token is a live key or session. */
  identify(token: string): Promise<Credential>;
  actorOf(credential: Credential, claims: Claims): Promise<Actor>;
  /** The credential that a request was let in on, as it stands now. */
  credentialOf(pass: Pass): Promise<Credential>;
  requireLiveTenant(scope: Scope): Promise<void>;
  lapses: Lapses;
}

function scopeId(kind: string, id: string): string {
  if (SCOPE_ID.test(id)) return id;
  throw new CodedError('invalid_request', `A ${kind} id is 1 to 128 letters, digits or any of . _ : -`);
}

async function standingOf(credential: Credential, workspaceId: string, isAdministering = false) {
  const { isInside, ...standing } = await credential.standingIn(workspaceId);
  const permissions = new Set(standing.permissions);
  if (isInside || (isAdministering && permissions.has('tenant:manage')))
    return { ...standing, permissions, isOutsider: !isInside };
  throw workspaceNotFound();
}

interface Dependencies {
  config: Config;
  db: Database;
  lookUp: LookUp;
}

export function createAccess({ config, db, lookUp }: Dependencies): Access {
  const known = new Set<string>();
  const credentials = createCredentials(db, lookUp, config.access);
  const isTeamMode = async (): Promise<boolean> =>
    config.access.teamMode || (await lookUp.deployment()).hasHadKeys;
  const isTombstoned = async ({ tenantId }: Scope): Promise<boolean> =>
    (await lookUp.deployment()).tombstones.has(tenantId);

  /** The operator and the local user make a tenant or workspace by writing to it. */
  async function register(scope: Scope): Promise<void> {
    const key = `${scope.tenantId}/${scope.workspaceId}`;
    if (known.has(key) || (await isTombstoned(scope))) return;
    await db.scoped(wholeTenant(scope), (tx) =>
      ensureWorkspace(tx, scope.tenantId, { id: scope.workspaceId, name: scope.workspaceId }),
    );
    if (known.size >= MAX_REMEMBERED_WORKSPACES) known.clear();
    known.add(key);
  }

  async function credentialOf({ credential: reference }: Pass): Promise<Credential> {
    const isLocal = reference === LOCAL_USER.reference && !(await isTeamMode());
    return isLocal ? LOCAL_USER : credentials.withReference(reference);
  }

  return {
    isTeamMode,
    credentialOf,

    identify: credentials.withToken,

    lapses: createLapses(
      async (pass) =>
        (await standingOf(await credentialOf(pass), pass.workspaceId, pass.isAdministering)).permissions,
    ),

    async actorOf(credential, { wishes, isAdministering, isWriting, origin, ...claims }) {
      const scope = {
        tenantId: scopeId('tenant', credential.tenantId ?? wishes.tenantId ?? DEFAULT_SCOPE.tenantId),
        workspaceId: scopeId(
          'workspace',
          claims.workspaceId ?? credential.workspaceId ?? wishes.workspaceId ?? DEFAULT_SCOPE.workspaceId,
        ),
      };
      const standing = await standingOf(credential, scope.workspaceId, isAdministering);
      if (!credential.tenantId) {
        if (isWriting || scope.tenantId === DEFAULT_SCOPE.tenantId)
          await register({ ...scope, workspaceId: DEFAULT_SCOPE.workspaceId });
        if (isWriting && !isAdministering) await register(scope);
      }
      return {
        ...scope,
        ...standing,
        userId: credential.userId,
        isLocal: credential.id === 'local',
        keyExpiresAt: credential.keyExpiresAt,
        origin: { ...origin, credential: credential.id },
        pass: {
          ...scope,
          credential: credential.reference,
          expiresAt: credential.expiresAt,
          isAdministering,
        },
      };
    },

    async requireLiveTenant(scope) {
      if (await isTombstoned(scope)) throw tenantTombstoned();
    },
  };
}
