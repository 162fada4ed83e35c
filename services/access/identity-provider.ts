import * as client from 'openid-client';
import { CodedError, messageOf } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { OidcConfig } from '../platform/settings/access.js';

const TIMEOUT_SECONDS = 10;

/** What ties a provider's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  subject: string;
  email?: string;
  isEmailVerified: boolean;
  displayName?: string;
}

export interface IdentityProvider {
  authorizationUrl(challenge: Challenge): Promise<string>;
  /** `search` is the callback's query string. */
  identify(challenge: Challenge, search: string): Promise<Identity>;
}

const line = (claim: unknown): string | undefined =>
  typeof claim === 'string' ? claim.replaceAll(/\p{Cc}/gu, '').slice(0, 320) : undefined;

export function createIdentityProvider(oidc: OidcConfig, log: Logger): IdentityProvider {
  // HTTP Basic is OIDC's default, and the library's is the form body.
  const authenticate: client.ClientAuth = (server, ...rest) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    return (takesBasic ? client.ClientSecretBasic : client.ClientSecretPost)(oidc.clientSecret)(
      server,
      ...rest,
    );
  };

  let discovered: client.Configuration | undefined;
  /** Discovery waits for the first sign-in, so that keys keep working while the provider is down. */
  async function withProvider<T>(work: (provider: client.Configuration) => Promise<T>): Promise<T> {
    try {
      discovered ??= await client.discovery(new URL(oidc.issuerUrl), oidc.clientId, undefined, authenticate, {
        timeout: TIMEOUT_SECONDS,
        execute: oidc.allowsHttp ? [client.allowInsecureRequests] : [],
      });
      return await work(discovered);
    } catch (error) {
      // Only the messages: the library's errors also hold the provider's replies, tokens included.
      const { cause, error: code } = error as { cause?: unknown; error?: unknown };
      log.warn(
        { reason: [messageOf(error), cause instanceof Error && cause.message, line(code)].filter(Boolean) },
        'sign-in failed',
      );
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
  }

  return {
    authorizationUrl: ({ state, nonce, verifier }) =>
      withProvider(
        async (provider) =>
          client.buildAuthorizationUrl(provider, {
            redirect_uri: oidc.redirectUri,
            scope: 'openid email profile',
            state,
            nonce,
            code_challenge: await client.calculatePKCECodeChallenge(verifier),
            code_challenge_method: 'S256',
          }).href,
      ),

    identify: ({ state, nonce, verifier }, search) =>
      withProvider(async (provider) => {
        const tokens = await client.authorizationCodeGrant(provider, new URL(search, oidc.redirectUri), {
          expectedState: state,
          expectedNonce: nonce,
          pkceCodeVerifier: verifier,
        });
        const idToken = tokens.claims();
        if (!idToken) throw new Error('no ID token');
        const needsProfile = !idToken.email && provider.serverMetadata().userinfo_endpoint;
        const profile = needsProfile
          ? await client.fetchUserInfo(provider, tokens.access_token, idToken.sub)
          : idToken;
        return {
          subject: idToken.sub,
          email: line(profile.email),
          isEmailVerified: profile.email_verified === true,
          displayName: line(profile.name ?? idToken.name),
        };
      }),
  };
}
