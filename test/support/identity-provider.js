import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { clientFor } from './client.js';

export const CLIENT_SECRET = 'the-client-secret-of-the-tests';
export const SERVER_SECRET = 'the-server-secret-of-the-tests-32-bytes';

/** An HTTP server on loopback until `t` ends. */
export async function listen(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/**
 * A real OIDC provider whose sign-in form asks only for an account name. Every account has the same
 * display name, and NAME@example.com as its address, verified unless the name ends in a question mark.
 */
export async function startIdentityProvider(t) {
  const { server, url: issuer } = await listen(t);
  const port = await freePort();
  const redirectUri = `http://127.0.0.1:${port}/api/auth/oidc/callback`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'tracehound', client_secret: CLIENT_SECRET, redirect_uris: [redirectUri] }],
    jwks: {
      keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })],
    },
    cookies: { keys: ['test'] },
    pkce: { required: () => true },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    features: { devInteractions: { enabled: false } },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({
        sub,
        name: 'Same Name',
        email: `${sub.replace('?', '')}@example.com`,
        email_verified: !sub.endsWith('?'),
      }),
    }),
  });
  const serve = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    if (request.method === 'GET') {
      return response
        .setHeader('content-type', 'text/html')
        .end('<form method="post"><input name="account"><button>Sign in</button></form>');
    }
    const accountId = new URLSearchParams(await text(request)).get('account');
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: 'tracehound' });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return {
    SMARTPERFETTO_BACKEND_PORT: String(port),
    SMARTPERFETTO_OIDC_ISSUER_URL: issuer,
    SMARTPERFETTO_OIDC_CLIENT_ID: 'tracehound',
    SMARTPERFETTO_OIDC_CLIENT_SECRET: CLIENT_SECRET,
    SMARTPERFETTO_OIDC_REDIRECT_URI: redirectUri,
    SMARTPERFETTO_OIDC_ALLOW_INSECURE_HTTP: 'true',
    SMARTPERFETTO_OIDC_ADMINS: 'Admin@example.com',
    SMARTPERFETTO_SERVER_SECRET: SERVER_SECRET,
  };
}

/** Signs in as a browser would, and returns a client that sends what the front end sends. */
export async function signIn({ url }, account) {
  const jar = new Map();
  let next = `${url}/api/auth/oidc/login`;
  while (!jar.has('sp_sso_session')) {
    const response = await fetch(next, {
      redirect: 'manual',
      headers: { cookie: [...jar].map((pair) => pair.join('=')).join('; ') },
      ...(next.includes('/interaction/') && { method: 'POST', body: new URLSearchParams({ account }) }),
    });
    assert(response.headers.has('location'), await response.text());
    for (const cookie of response.headers.getSetCookie()) jar.set(...cookie.split(';')[0].split(/=(.*)/, 2));
    next = new URL(response.headers.get('location'), next).href;
  }
  const token = jar.get('sp_sso_session');
  const cookie = `sp_sso_session=${token}`;
  const session = (await clientFor(url, { cookie }).get('/api/auth/session')).body;
  return { ...clientFor(url, { cookie, origin: url, 'x-csrf-token': session.csrfToken }), session, token };
}
