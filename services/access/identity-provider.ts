import * as client from 'openid-client';
import { CodedError, messageOf } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { OidcConfig } from '../platform/settings/access.js';
import { namesAddress, whyNoAdministrator } from './administrators.js';
import { hasOverage, identityOf, line, verdictOnEmail, type Claims, type Identity } from './identity.js';

const TIMEOUT_SECONDS = 10;

/** What ties a provider's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface IdentityProvider {
  authorizationUrl(challenge: Challenge): Promise<string>;
  /** `search` is the callback's query string. */
  identify(challenge: Challenge, search: string): Promise<Identity>;
}

/** Where the client's secret goes. A provider may list both, and take only the one that the client was registered with. */
type Method = 'header' | 'body';

const authentication =
  ({ clientId, clientSecret }: OidcConfig, method: Method): client.ClientAuth =>
  (server, metadata, body, headers) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    if (method === 'body' || !takesBasic)
      return client.ClientSecretPost(clientSecret)(server, metadata, body, headers);
    // The library would escape `-`, `.` and `_` too, and Google does not undo that.
    headers.set('authorization', `Basic ${btoa([clientId, clientSecret].map(encodeURIComponent).join(':'))}`);
  };

const isClientRefused = (error: unknown): boolean =>
  error instanceof client.WWWAuthenticateChallengeError ||
  (error instanceof client.ResponseBodyError &&
    (error.status === 401 || ['invalid_client', 'unauthorized_client'].includes(error.error)));

/** Only the messages: the library's errors also hold the provider's replies, tokens included. */
function reasonsIn(error: unknown): unknown[] {
  const { cause, error: code } = error as { cause?: unknown; error?: unknown };
  return [messageOf(error), cause instanceof Error && cause.message, line(code)].filter(Boolean);
}

export function createIdentityProvider(oidc: OidcConfig, log: Logger): IdentityProvider {
  const { admins } = oidc;
  const wantsGroups = admins.groups.length > 0;
  const discovered: Partial<Record<Method, client.Configuration>> = {};
  // OIDC's default.
  let method: Method = 'header';

  /** Discovery waits for the first sign-in, so that keys keep working while the provider is down. */
  const providerFor = async (chosen: Method): Promise<client.Configuration> =>
    (discovered[chosen] ??= await client.discovery(
      new URL(oidc.issuerUrl),
      oidc.clientId,
      undefined,
      authentication(oidc, chosen),
      { timeout: TIMEOUT_SECONDS, execute: oidc.allowsHttp ? [client.allowInsecureRequests] : [] },
    ));

  function fail(error: unknown): never {
    log.warn({ reason: reasonsIn(error) }, 'sign-in failed');
    throw error instanceof client.AuthorizationResponseError
      ? new CodedError(
          'sign_in_refused',
          'The identity provider refused the sign-in. Try again, or ask its administrator.',
        )
      : new CodedError(
          'oidc_exchange_failed',
          "The identity provider could not be reached, or its answer was not valid. Try again; the server's log has the cause.",
        );
  }

  async function authorizationUrl({ state, nonce, verifier }: Challenge): Promise<string> {
    const provider = await providerFor(method);
    // Some send groups only for this scope, and others refuse a scope that they do not list.
    const asksForGroups = wantsGroups && provider.serverMetadata().scopes_supported?.includes('groups');
    return client.buildAuthorizationUrl(provider, {
      redirect_uri: oidc.redirectUri,
      scope: `openid email profile${asksForGroups ? ' groups' : ''}`,
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    }).href;
  }

  async function redeem({ state, nonce, verifier }: Challenge, search: string) {
    const by = async (chosen: Method) =>
      client.authorizationCodeGrant(await providerFor(chosen), new URL(search, oidc.redirectUri), {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      });
    const first = method;
    return by(first).catch((error: unknown) => {
      if (!isClientRefused(error)) throw error;
      // Changed before we know that it helps, in case the refusal has spent this code.
      method = first === 'header' ? 'body' : 'header';
      return by(method);
    });
  }

  /** Okta's ID token has the address, but only userinfo says that it is verified, and has the groups. */
  async function userInfoFor(idToken: client.IDToken, accessToken: string): Promise<Claims> {
    const provider = await providerFor(method);
    const isNeeded =
      !idToken.email ||
      (verdictOnEmail(idToken) === undefined && namesAddress(admins, line(idToken.email))) ||
      (wantsGroups && idToken[admins.groupsClaim] === undefined && !hasOverage(idToken, admins.groupsClaim));
    if (!isNeeded || !provider.serverMetadata().userinfo_endpoint) return {};
    // The library refuses an answer about another subject.
    return client.fetchUserInfo(provider, accessToken, idToken.sub).catch((error: unknown) => {
      if (!idToken.email) throw error;
      log.warn({ reason: reasonsIn(error) }, 'userinfo failed, so only the ID token counts');
      return {};
    });
  }

  async function identify(challenge: Challenge, search: string): Promise<Identity> {
    const tokens = await redeem(challenge, search);
    const idToken = tokens.claims();
    if (!idToken) throw new Error('no ID token');
    const identity = identityOf(idToken, await userInfoFor(idToken, tokens.access_token), admins.groupsClaim);
    const mismatch = whyNoAdministrator(admins, identity);
    if (mismatch)
      log[mismatch.isSuspect ? 'warn' : 'info'](
        { subject: identity.subject, reason: mismatch.reasons },
        'no administrator entry matched',
      );
    return identity;
  }

  return {
    authorizationUrl: (challenge) => authorizationUrl(challenge).catch(fail),
    identify: (challenge, search) => identify(challenge, search).catch(fail),
  };
}
