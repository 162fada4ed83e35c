import type { AuditOrigin } from '../../schemas/generated/tenant.js';
import type { Config } from '../platform/config.js';
import { wholeTenant, type Database, type Scope } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import { DEFAULT_SCOPE, tenantTombstoned, workspaceNotFound, type Actor } from './actor.js';
import { credentialReader, type Credential } from './credentials.js';
import { ensureWorkspace } from './directory.js';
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
  requireLiveTenant(scope: Scope): Promise<void>;
}

function scopeId(kind: string, id: string): string {
  if (SCOPE_ID.test(id)) return id;
  throw new CodedError('invalid_request', `A ${kind} id is 1 to 128 letters, digits or any of . _ : -`);
}

export function createAccess({
  config,
  db,
  lookUp,
}: {
  config: Config;
  db: Database;
  lookUp: LookUp;
}): Access {
  const known = new Set<string>();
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

  return {
    isTeamMode: async () => config.access.teamMode || (await lookUp.deployment()).hasHadKeys,

    identify: credentialReader(db, lookUp, config.access),

    async actorOf(credential, { wishes, isAdministering, isWriting, origin, ...claims }) {
      const scope = {
        tenantId: scopeId('tenant', credential.tenantId ?? wishes.tenantId ?? DEFAULT_SCOPE.tenantId),
        workspaceId: scopeId(
          'workspace',
          claims.workspaceId ?? credential.workspaceId ?? wishes.workspaceId ?? DEFAULT_SCOPE.workspaceId,
        ),
      };
      const standing = await credential.standingIn(scope.workspaceId);
      const permissions = new Set(standing.permissions);
      if (!standing.isInside && !(isAdministering && permissions.has('tenant:manage')))
        throw workspaceNotFound();
      if (!credential.tenantId) {
        if (isWriting || scope.tenantId === DEFAULT_SCOPE.tenantId)
          await register({ ...scope, workspaceId: DEFAULT_SCOPE.workspaceId });
        if (isWriting && !isAdministering) await register(scope);
      }
      return {
        ...scope,
        userId: credential.userId,
        isLocal: credential.id === 'local',
        permissions,
        origin: { ...origin, credential: credential.id },
      };
    },

    async requireLiveTenant(scope) {
      if (await isTombstoned(scope)) throw tenantTombstoned();
    },
  };
}
