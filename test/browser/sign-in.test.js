import { startBrowser } from '../support/browser.js';
import { CLIENT_SECRET, listen, SERVER_SECRET, startIdentityProvider } from '../support/identity-provider.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { inDatabase } from '../support/teams.js';

const browser = await startBrowser(t);
const blankPage = (_request, response) => response.setHeader('content-type', 'text/html').end('<p>page');
const frontend = (await listen(t, blankPage)).url;
const otherSite = (await listen(t, blankPage)).url;
const logs = [];
const server = await startServer(
  t,
  { ...(await startIdentityProvider(t)), FRONTEND_URL: frontend, SMARTPERFETTO_LOG_LEVEL: 'debug' },
  undefined,
  { write: (line) => logs.push(line) },
);
const LOGIN = `${server.url}/api/auth/oidc/login`;
const secrets = [CLIENT_SECRET, SERVER_SECRET];

async function newPage(t) {
  const context = await browser.newContext();
  t.teardown(() => context.close());
  return context.newPage();
}

/** Fills in the provider's form, and returns the server's reply to the callback. */
async function submit(page, account) {
  await page.fill('[name=account]', account);
  const [reply] = await Promise.all([page.waitForResponse(/oidc\/callback/), page.click('button')]);
  await page.waitForURL((url) => !url.pathname.startsWith('/interaction'));
  secrets.push(new URL(reply.url()).searchParams.get('code') ?? CLIENT_SECRET);
  return reply;
}

/** Begins a sign-in, and goes to the provider with one parameter changed. */
async function tampered(page, name) {
  const url = new URL((await page.request.get(LOGIN, { maxRedirects: 0 })).headers().location);
  url.searchParams.set(name, 'x'.repeat(43));
  await page.goto(url.href);
}

const call = (page, path, init) =>
  page.evaluate(
    async ([url, init]) => {
      const response = await fetch(url, { credentials: 'include', ...init });
      return { status: response.status, body: await response.json() };
    },
    [server.url + path, init],
  );
const cookieOf = async (page, name) =>
  (await page.context().cookies()).find((cookie) => cookie.name === name);

t.test('a whole sign-in, a change, and signing out', async (t) => {
  const page = await newPage(t);
  await page.goto(frontend);
  t.hasStrict((await call(page, '/api/auth/session')).body, { authenticated: false, authMode: 'oidc' });
  await page.goto(`${LOGIN}?returnTo=${encodeURIComponent('/traces?open=1')}`);
  const state = await cookieOf(page, 'sp_oidc_state');
  t.hasStrict(state, { httpOnly: true, path: '/api/auth/oidc/callback' });
  const callback = await submit(page, 'admin');
  t.equal(page.url(), `${frontend}/traces?open=1`);

  const cookie = await cookieOf(page, 'sp_sso_session');
  t.hasStrict(cookie, { httpOnly: true, sameSite: 'Lax', path: '/' });
  t.notMatch(await page.evaluate('document.cookie'), /sp_sso/);
  t.notMatch(JSON.stringify(await inDatabase(server, 'SELECT * FROM sign_ins')), cookie.value);
  const { body: session } = await call(page, '/api/auth/session');
  t.hasStrict(session, {
    status: 'ready',
    user: { email: 'admin@example.com' },
    workspace: { name: 'Personal Workspace' },
  });
  secrets.push(cookie.value, session.csrfToken);

  const post = (path, headers) => call(page, path, { method: 'POST', headers });
  const csrf = { 'x-csrf-token': session.csrfToken };
  t.hasStrict(await post('/api/traces/cleanup'), { status: 403, body: { code: 'invalid_csrf_token' } });
  t.hasStrict(await post('/api/traces/cleanup', { 'x-csrf-token': 'x' }), { status: 403 });
  t.hasStrict(await post('/api/traces/cleanup', csrf), { status: 200 });
  t.hasStrict(await post('/api/auth/logout'), { status: 403 });
  const stolen = server.as({ cookie: `sp_sso_session=${cookie.value}`, ...csrf, origin: otherSite });
  t.equal(
    (await stolen.post('/api/traces/cleanup')).status,
    403,
    'the token is not enough from another origin',
  );
  t.equal(
    (await server.as({ authorization: `Bearer ${cookie.value}` }).post('/api/traces/cleanup')).status,
    200,
  );

  await page.goto(otherSite);
  await t.rejects(call(page, '/api/auth/session'), /Failed to fetch/, 'another origin cannot read the token');

  await page.context().addCookies([state]);
  const replay = await page.goto(callback.url());
  t.strictSame(
    [replay.status(), (await replay.json()).code],
    [400, 'invalid_sign_in_state'],
    'a replay, even with its cookie',
  );

  await page.goto(frontend);
  t.hasStrict(await post('/api/auth/logout', csrf), { status: 200 });
  t.notOk(await cookieOf(page, 'sp_sso_session'));
  t.equal((await stolen.get('/api/traces')).status, 401, 'a copy of the cookie is revoked too');
});

t.test('a session expires, and a sign-in cannot lead off the front end', async (t) => {
  const page = await newPage(t);
  await page.goto(`${LOGIN}?returnTo=${encodeURIComponent(otherSite)}`);
  await submit(page, 'someone');
  t.equal(page.url(), `${frontend}/`);
  t.hasStrict(await call(page, '/api/traces'), { status: 200 });
  await inDatabase(server, `UPDATE sign_ins SET expires_at = expires_at - interval '8 hours'`);
  t.hasStrict(await call(page, '/api/traces'), { status: 401 });
  t.hasStrict((await call(page, '/api/auth/session')).body, { authenticated: false });
});

for (const [parameter, account, status] of [
  ['state', 'someone', 400],
  ['nonce', 'someone', 502],
  ['code_challenge', 'someone', 502],
  ['login_hint', '', 403],
]) {
  t.test(account ? `a wrong ${parameter} is refused` : "the provider's refusal is passed on", async (t) => {
    const page = await newPage(t);
    await tampered(page, parameter);
    t.equal((await submit(page, account)).status(), status);
    t.notOk(await cookieOf(page, 'sp_sso_session'));
  });
}

t.test('the log tells why, and holds no secret', async (t) => {
  t.match(logs.join(''), /sign-in failed/);
  t.match(logs.join(''), /nonce/);
  t.strictSame(
    secrets.filter((secret) => logs.join('').includes(secret)),
    [],
  );
  t.notMatch(logs.join(''), /eyJ/, 'nor a token of the provider');
});
