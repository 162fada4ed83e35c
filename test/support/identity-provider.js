import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { clientFor } from './client.js';
import { freePort } from './free-port.js';

export const CLIENT_SECRET = 'the-client-secret-of-the-tests';
export const SERVER_SECRET = 'the-server-secret-of-the-tests-32-bytes';

/** An HTTP server on loopback until `t` ends. */
export async function listen(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

const PROFILE = ['name', 'preferred_username', 'email'];

/**
 * How the services differ, by their own docs. `idToken` and `userInfo` are the claims that each may hold, and
 * `takesSecret` is how the token endpoint takes the client's: as `decoded` or `literal` HTTP Basic, or in the `body`.
 */
export const SERVICES = {
  okta: {
    idToken: PROFILE,
    userInfo: [...PROFILE, 'email_verified', 'groups'],
    hasGroupsScope: true,
    takesSecret: ['decoded'],
  },
  google: {
    idToken: [...PROFILE, 'email_verified'],
    userInfo: [...PROFILE, 'email_verified'],
    takesSecret: ['literal', 'body'],
  },
  entra: {
    idToken: [...PROFILE, 'groups', 'roles', 'hasgroups'],
    userInfo: ['name', 'email'],
    takesSecret: ['decoded', 'body'],
  },
};

const CLIENT_ID = '1234-tracehound.apps.example';
let signingKey;

function takesClient({ takesSecret }, { authorization }) {
  if (!authorization) return takesSecret.includes('body');
  const isLiteral = atob(authorization.split(' ')[1]) === `${CLIENT_ID}:${CLIENT_SECRET}`;
  return takesSecret.includes('decoded') || (takesSecret.includes('literal') && isLiteral);
}

/**
 * A real OIDC provider that behaves like one of `SERVICES`. Its sign-in form asks only for an account: a name, and after
 * a space the JSON of any further claims. Every account has the same display name, and NAME@example.com as its address,
 * verified unless the name ends in a question mark. `intercept(request, response)` may answer in its place.
 * `proxyUrl` is where browsers reach the server, if not at its own address.
 */
export async function startIdentityProvider(
  t,
  service = SERVICES.okta,
  intercept = () => false,
  proxyUrl = undefined,
) {
  const { server, url: issuer } = await listen(t);
  const port = await freePort();
  const redirectUri = `${proxyUrl ?? `http://127.0.0.1:${port}`}/api/auth/oidc/callback`;
  const scopes = ['openid', 'email', 'profile', ...(service.hasGroupsScope ? ['groups'] : [])];
  const further = new Map();
  signingKey ??= generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const provider = new Provider(issuer, {
    clients: [{ client_id: CLIENT_ID, client_secret: CLIENT_SECRET, redirect_uris: [redirectUri] }],
    jwks: { keys: [signingKey] },
    cookies: { keys: ['test'] },
    pkce: { required: () => true },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    features: { devInteractions: { enabled: false } },
    conformIdTokenClaims: false,
    claims: {
      email: ['email', 'email_verified', 'xms_edov'],
      profile: [
        'name',
        'preferred_username',
        'roles',
        'hasgroups',
        ...(service.hasGroupsScope ? [] : ['groups']),
      ],
      ...(service.hasGroupsScope && { groups: ['groups'] }),
    },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims(use) {
        const all = {
          name: 'Same Name',
          email: `${sub.replace('?', '')}@example.com`,
          email_verified: !sub.endsWith('?'),
          ...further.get(sub),
        };
        const given = use === 'id_token' ? service.idToken : service.userInfo;
        return { sub, ...Object.fromEntries(given.map((claim) => [claim, all[claim] ?? undefined])) };
      },
    }),
  });
  const serve = provider.callback();
  server.on('request', async (request, response) => {
    if (intercept(request, response)) return;
    const asked = new URL(request.url, issuer).searchParams.get('scope')?.split(' ') ?? [];
    if (asked.some((scope) => !scopes.includes(scope))) return response.writeHead(400).end('invalid_scope');
    if (request.url === '/token' && !takesClient(service, request.headers))
      return response
        .writeHead(401, { 'content-type': 'application/json' })
        .end('{"error":"invalid_client"}');
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    if (request.method === 'GET') {
      return response
        .setHeader('content-type', 'text/html')
        .end('<form method="post"><input name="account"><button>Sign in</button></form>');
    }
    const [accountId, claims = '{}'] = new URLSearchParams(await text(request)).get('account').split(/ (.*)/);
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
    further.set(accountId, JSON.parse(claims));
    const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
    grant.addOIDCScope(scopes.join(' '));
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return {
    SMARTPERFETTO_BACKEND_PORT: String(port),
    SMARTPERFETTO_OIDC_ISSUER_URL: issuer,
    SMARTPERFETTO_OIDC_CLIENT_ID: CLIENT_ID,
    SMARTPERFETTO_OIDC_CLIENT_SECRET: CLIENT_SECRET,
    SMARTPERFETTO_OIDC_REDIRECT_URI: redirectUri,
    SMARTPERFETTO_OIDC_ALLOW_INSECURE_HTTP: 'true',
    SMARTPERFETTO_OIDC_ADMINS: 'Admin@example.com',
    SMARTPERFETTO_OIDC_ADMIN_GROUPS: 'Perf Admins',
    SMARTPERFETTO_SERVER_SECRET: SERVER_SECRET,
  };
}

/** Follows redirects as a browser would, and fills in the provider's form, until `isThere(jar, url)`. */
export async function browse(start, account, isThere) {
  const jar = new Map();
  let url = start;
  while (!isThere(jar, url)) {
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...jar].map((pair) => pair.join('=')).join('; ') },
      ...(url.includes('/interaction/') && { method: 'POST', body: new URLSearchParams({ account }) }),
    });
    assert(response.headers.has('location'), await response.text());
    for (const cookie of response.headers.getSetCookie()) jar.set(...cookie.split(';')[0].split(/=(.*)/, 2));
    url = new URL(response.headers.get('location'), url).href;
  }
  return { jar, url };
}

/** Signs in, and returns a client that sends what the front end sends. */
export async function signIn({ url }, account) {
  const { jar } = await browse(`${url}/api/auth/oidc/login`, account, (jar) => jar.has('sp_sso_session'));
  const token = jar.get('sp_sso_session');
  const cookie = `sp_sso_session=${token}`;
  const session = (await clientFor(url, { cookie }).get('/api/auth/session')).body;
  return { ...clientFor(url, { cookie, origin: url, 'x-csrf-token': session.csrfToken }), session, token };
}
