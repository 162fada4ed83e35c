import type { AuditOrigin } from '../../schemas/generated/tenants.js';
import { wholeTenant, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import type { Logger } from '../platform/logger.js';
import { withQuery } from '../platform/page-paths.js';
import type { OidcConfig } from '../platform/settings/access.js';
import { onBehalfOf, tenantTombstoned, type Actor } from './actor.js';
import { namedGroups } from './administrators.js';
import { recordAudit, type Deed } from './audit.js';
import { ensureWorkspace, hasPurgeBegun } from './directory.js';
import type { Identity } from './identity.js';
import { createIdentityProvider, type Challenge } from './identity-provider.js';
import { isSameSecret, randomSecret, SESSION_PREFIX, SESSION_SECONDS } from './tokens.js';

export const SIGN_IN_SECONDS = 600;

/** A sign-in that has begun. The browser keeps it in a signed cookie. */
export interface Attempt extends Challenge {
  destination: string;
  /** The console's page for a sign-in that failed, with a query to add the code to. */
  retryAt?: string;
  expiresAt: number;
}

export interface SignIn {
  /** It ends in the front end or, if the console began it, there. */
  begin(returnTo?: string, options?: { isConsole: boolean }): Promise<{ attempt: Attempt; url: string }>;
  finish(
    attempt: Attempt | undefined,
    search: string,
    origin: AuditOrigin,
  ): Promise<{ token: string; destination: string }>;
}

export const tenantOfIssuer = (issuerUrl: string): string =>
  `oidc-${sha256(issuerUrl.replace(/\/$/, '')).slice(0, 32)}`;
export const userOfSubject = (tenantId: string, subject: string): string =>
  `sso-${sha256(`${tenantId} ${subject}`).slice(0, 20)}`;

/** Anything but a path within the front end leads to its root. */
export function destinationOf(frontendUrl: string, returnTo = ''): string {
  const root = `${frontendUrl}/`;
  const { href } = new URL(returnTo.startsWith('/') ? frontendUrl + returnTo : root);
  // A front end that redirects to its own path would take `//host` for another site.
  return href.startsWith(root) && !href.startsWith(`${root}/`) ? href : root;
}

/** Returns the session's token. */
export async function openSession(
  tx: Tx,
  actor: Actor,
  deed: Omit<Deed, 'category'>,
  keyReference?: string,
): Promise<string> {
  const token = SESSION_PREFIX + randomSecret();
  await tx
    .insertInto('sign_ins')
    .values({
      token_hash: sha256(token),
      workspace_id: actor.workspaceId,
      user_id: actor.userId,
      expires_at: new Date(Date.now() + SESSION_SECONDS * 1000),
      key_reference: keyReference,
    })
    .execute();
  await recordAudit(tx, actor, { category: 'sign_in', ...deed });
  return token;
}

async function enrol(
  tx: Tx,
  userId: string,
  workspaceId: string,
  { issuerUrl, admins }: OidcConfig,
  identity: Identity,
): Promise<void> {
  const profile = {
    subject: identity.subject,
    email: identity.email ?? null,
    is_email_verified: identity.isEmailVerified,
    display_name: identity.displayName ?? null,
    admin_groups: namedGroups(admins, identity.groups),
    signed_in_at: new Date(),
  };
  await tx
    .insertInto('users')
    .values({ id: userId, ...profile })
    .onConflict((row) => row.columns(['tenant_id', 'id']).doUpdateSet(profile))
    .execute();
  const tenantName = new URL(issuerUrl).hostname;
  if (
    await ensureWorkspace(tx, tenantName, { id: workspaceId, name: 'Personal Workspace', kind: 'personal' })
  ) {
    await tx
      .insertInto('memberships')
      .values({ workspace_id: workspaceId, user_id: userId, role: 'personal_workspace_owner' })
      .execute();
  }
}

export function createSignIn(oidc: OidcConfig, { db, log }: { db: Database; log: Logger }): SignIn {
  const provider = createIdentityProvider(oidc, log);
  const tenantId = tenantOfIssuer(oidc.issuerUrl);
  const inTenant = <T>(work: (tx: Tx) => Promise<T>): Promise<T> =>
    db.scoped(wholeTenant({ tenantId }), async (tx) => {
      // Until the purge begins, an administrator must be able to sign in: to export, or to take the tombstone back.
      if (await hasPurgeBegun(tx)) throw tenantTombstoned();
      return work(tx);
    });

  const spend = ({ state, expiresAt }: Attempt): Promise<unknown> =>
    inTenant((tx) =>
      tx
        .insertInto('spent_states')
        .values({ state_hash: sha256(state), expires_at: new Date(expiresAt) })
        .onConflict((row) => row.doNothing())
        .returning('state_hash')
        .executeTakeFirst(),
    );

  return {
    async begin(returnTo = '/', { isConsole } = { isConsole: false }) {
      const attempt = {
        state: randomSecret(),
        nonce: randomSecret(),
        verifier: randomSecret(),
        destination: destinationOf(isConsole ? oidc.ownUrl : oidc.frontendUrl, returnTo),
        retryAt: isConsole ? withQuery(`${oidc.ownUrl}/sign-in`, { returnTo }) : undefined,
        expiresAt: Date.now() + SIGN_IN_SECONDS * 1000,
      };
      return { attempt, url: await provider.authorizationUrl(attempt) };
    },

    async finish(attempt, search, origin) {
      const state = new URLSearchParams(search).get('state') ?? '';
      if (
        !attempt ||
        !isSameSecret(attempt.state, state) ||
        attempt.expiresAt < Date.now() ||
        !(await spend(attempt))
      ) {
        throw new CodedError(
          'invalid_sign_in_state',
          'This sign-in has expired, was used already or began in another browser. Sign in again.',
        );
      }
      const identity = await provider.identify(attempt, search);
      const userId = userOfSubject(tenantId, identity.subject);
      const workspaceId = `sso-personal-${userId}`;
      const token = await inTenant(async (tx) => {
        await enrol(tx, userId, workspaceId, oidc, identity);
        const actor = { ...onBehalfOf({ tenantId, workspaceId }, userId), origin };
        return openSession(tx, actor, { action: 'finishSignIn', details: { email: identity.email } });
      });
      return { token, destination: attempt.destination };
    },
  };
}
