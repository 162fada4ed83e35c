import { createHmac } from 'node:crypto';
import type { Session } from '../../schemas/generated/access.js';
import type { AuditOrigin } from '../../schemas/generated/tenants.js';
import type { Config } from '../platform/config.js';
import { wholeTenant, type Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import type { Logger } from '../platform/logger.js';
import type { Access } from './access.js';
import { onBehalfOf } from './actor.js';
import { recordAudit } from './audit.js';
import { findPerson, membershipIn, rolesIn } from './directory.js';
import { permissionsOfRoles } from './permissions.js';
import type { LookUp } from './privileged.js';
import { createSignIn, type SignIn } from './sign-in.js';
import { isSameSecret } from './tokens.js';

export interface Sessions {
  /** Throws a 404 while OIDC is off. */
  signIn(): SignIn;
  describe(token?: string): Promise<Omit<Session, 'success'>>;
  /** A browser sends its cookie for any site that asks it to. Only our front end knows the token. */
  requireOwnPage(token: string, sent: { csrfToken?: string; origin?: string }): void;
  end(token: string, origin: AuditOrigin): Promise<void>;
}

interface Dependencies {
  config: Config;
  db: Database;
  log: Logger;
  lookUp: LookUp;
  access: Access;
}

export function createSessions({ config, db, log, lookUp, access }: Dependencies): Sessions {
  const { oidc, origins } = config.access;
  const signIn = oidc && createSignIn(oidc, { db, log });
  const csrfTokenOf = (token: string): string =>
    createHmac('sha256', oidc?.serverSecret ?? '')
      .update(`csrf ${token}`)
      .digest('base64url');

  async function signedIn(token: string): Promise<Partial<Session> | undefined> {
    const row = await lookUp.signIn(sha256(token));
    // A key's session has the key's rights, not those of the person whom it acts as.
    if (!row || row.key_reference) return undefined;
    const { tenant_id: tenantId, workspace_id: workspaceId, user_id: userId } = row;
    return db.scoped(wholeTenant({ tenantId }), async (tx) => {
      const person = await findPerson(tx, userId, oidc?.admins);
      const home = person && membershipIn(person, workspaceId);
      if (!home) return undefined;
      const roles = rolesIn(person, workspaceId);
      return {
        authenticated: true,
        status: 'ready',
        tenantId,
        userId,
        workspaceId,
        roles,
        user: { id: userId, email: person.user.email, displayName: person.user.display_name ?? undefined },
        tenant: await tx.selectFrom('tenants').select(['tenant_id as id', 'name']).executeTakeFirstOrThrow(),
        workspace: { id: workspaceId, name: home.name, kind: 'personal' },
        workspaces: person.memberships,
        scopes: permissionsOfRoles(roles),
        expiresAt: row.expires_at.getTime(),
        csrfToken: csrfTokenOf(token),
      };
    });
  }

  return {
    signIn() {
      if (signIn) return signIn;
      throw new CodedError('oidc_not_configured', 'This server has no identity provider. Use an API key.');
    },

    async describe(token) {
      const withoutOidc = (await access.isTeamMode()) ? 'api_key' : 'local';
      return {
        authenticated: false,
        status: 'unauthenticated',
        authMode: oidc ? 'oidc' : withoutOidc,
        loginUrl: oidc ? '/api/auth/oidc/login' : null,
        workspaceMode: oidc ? 'personal_single' : 'managed',
        managedIdentity: oidc !== undefined,
        ...(oidc && token && (await signedIn(token))),
      };
    },

    requireOwnPage(token, { csrfToken = '', origin = '' }) {
      if (origins.includes(origin) && isSameSecret(csrfToken, csrfTokenOf(token))) return;
      throw new CodedError(
        'invalid_csrf_token',
        'A change made with the session cookie needs an allowed Origin, and the csrfToken of /api/auth/session as X-CSRF-Token.',
      );
    },

    async end(token, origin) {
      const row = await lookUp.signIn(sha256(token));
      if (!row) return;
      const actor = {
        ...onBehalfOf({ tenantId: row.tenant_id, workspaceId: row.workspace_id }, row.user_id),
        origin,
      };
      await db.scoped(actor, async (tx) => {
        await tx.deleteFrom('sign_ins').where('token_hash', '=', row.token_hash).execute();
        await recordAudit(tx, actor, { category: 'sign_in', action: 'signOut' });
      });
    },
  };
}
