// Signing in with providers that behave as Google, Okta and Entra do.
import { namesAddress } from '../../dist/services/access/administrators.js';
import { createIdentityProvider } from '../../dist/services/access/identity-provider.js';
import { identityOf } from '../../dist/services/access/identity.js';
import { randomSecret } from '../../dist/services/access/tokens.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { browse, SERVICES, signIn, startIdentityProvider } from '../support/identity-provider.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, statusOf, withNewKey } from '../support/teams.js';

const { google, okta, entra } = SERVICES;
const server = await teamServer();
const having = (name, claims) => `${name} ${JSON.stringify(claims)}`;

/** `identify(account)` gives the identity, with what was logged and which of the provider's endpoints were called. */
async function clientOf(t, service, { settings, intercept } = {}) {
  const [logs, paths] = [[], []];
  const oidc = await startIdentityProvider(t, service, (request, response) => {
    if (['/token', '/me'].includes(request.url)) paths.push(request.url);
    return intercept?.(request, response);
  });
  const logAs = (level) => (fields) => logs.push(`${level}: ${fields.reason.join(' ')}`);
  const config = loadConfig({ ...oidc, ...settings }).access.oidc;
  const provider = createIdentityProvider(config, { info: logAs('info'), warn: logAs('warn') });
  return async function identify(account) {
    const challenge = { state: randomSecret(), nonce: randomSecret(), verifier: randomSecret() };
    const start = await provider.authorizationUrl(challenge);
    const { url } = await browse(start, account, (_jar, next) => next.startsWith(config.redirectUri));
    const identity = await provider.identify(challenge, new URL(url).search);
    return { ...identity, log: logs.splice(0).join('\n'), calls: paths.splice(0).join(' ') };
  };
}

t.test("the client's secret goes as each provider takes it", async (t) => {
  const settings = { SMARTPERFETTO_OIDC_ADMIN_GROUPS: '' };
  for (const [name, service, first] of [
    ['Google', google, '/token'],
    ['an app that is registered for HTTP Basic', okta, '/token'],
    ['one that is registered for the form body', { ...okta, takesSecret: ['body'] }, '/token /token'],
  ]) {
    const identify = await clientOf(t, service, { settings });
    t.strictSame([(await identify('a')).calls, (await identify('b')).calls], [first, '/token'], name);
  }
  const wrong = await clientOf(t, google, { settings: { SMARTPERFETTO_OIDC_CLIENT_SECRET: 'wrong:+%é' } });
  await t.rejects(wrong('a'), { code: 'oidc_exchange_failed' });
});

t.test(
  'Okta says at userinfo whether an address is verified, which counts only for the same subject',
  async (t) => {
    let userInfo;
    const intercept = ({ url }, response) =>
      url === '/me' &&
      userInfo &&
      response
        .writeHead(userInfo.sub ? 200 : 500, { 'content-type': 'application/json' })
        .end(JSON.stringify(userInfo));
    const identify = await clientOf(t, okta, { intercept });
    t.hasStrict(await identify('admin'), { isEmailVerified: true, log: '' });
    t.match(await identify('admin?'), {
      isEmailVerified: false,
      log: /^warn: .*did not say that it is verified/,
    });
    t.match(await identify(having('dana', { groups: ['Everyone'] })), {
      log: /^info: .*neither their subject.* none of their groups: Everyone\.$/,
    });

    const claims = { email: 'admin@example.com', email_verified: true, groups: ['Perf Admins'] };
    for (userInfo of [{ ...claims, sub: 'another' }, claims]) {
      const { isEmailVerified, groups, log } = await identify('admin');
      t.strictSame([isEmailVerified, groups], [false, undefined]);
      t.match(log, /^warn: .*\nwarn: .*did not say that it is verified/);
    }
  },
);

t.test('an ID token may hold no more than the subject', async (t) => {
  const identify = await clientOf(t, { ...okta, idToken: [] });
  t.hasStrict(await identify('admin'), { displayName: 'Same Name', isEmailVerified: true, log: '' });
});

t.test('a verdict holds only for the address beside it', async (t) => {
  const [ours, other] = [{ email: 'admin@example.com' }, { email: 'other@example.com' }];
  for (const [idToken, userInfo, email, isEmailVerified] of [
    [ours, { ...other, email_verified: true }, other.email, true],
    [ours, { email_verified: true }, ours.email, false],
    [{ email_verified: true }, ours, ours.email, false],
    [{ ...ours, email_verified: false }, { ...ours, email_verified: true }, ours.email, false],
    [{ ...ours, email_verified: false, xms_edov: true }, {}, ours.email, false],
    [{}, { ...ours, email_verified: 'true' }, ours.email, true],
    [{}, { ...ours, email_verified: 'false' }, ours.email, false],
  ])
    t.hasStrict(identityOf({ sub: 'a', ...idToken }, userInfo, 'groups'), { email, isEmailVerified });
});

t.test('Entra vouches for no address by default, so the log says what to do', async (t) => {
  const identify = await clientOf(t, entra);
  t.match(await identify('admin'), { isEmailVerified: false, log: /^warn: .*xms_edov/ });
  t.match(await identify(having('dana', { preferred_username: 'admin@example.com' })), {
    log: /^warn: .*user name or object id/,
  });
  t.match(await identify(having('dana', { hasgroups: true })), { log: /^warn: .*too many groups/ });
  const overage = { sub: 'a', _claim_names: { groups: 'src1' }, _claim_sources: { src1: {} } };
  t.hasStrict(identityOf(overage, {}, 'groups'), { groups: undefined, hasTooManyGroups: true });

  const settings = { SMARTPERFETTO_OIDC_GROUPS_CLAIM: 'roles' };
  const withClaims = await clientOf(t, { ...entra, idToken: [...entra.idToken, 'xms_edov'] }, { settings });
  t.hasStrict(await withClaims(having('admin', { xms_edov: true })), { isEmailVerified: true, log: '' });
  t.hasStrict(await withClaims(having('admin', { xms_edov: false })), { isEmailVerified: false });
  t.hasStrict(await withClaims(having('dana', { roles: ['Perf Admins'], hasgroups: true })), { log: '' });
  t.match(await withClaims(having('dana', { groups: ['Perf Admins'] })), { log: /sent no claim "roles"/ });

  const issuer = (tenant) => ({
    SMARTPERFETTO_OIDC_ISSUER_URL: `https://login.microsoftonline.com/${tenant}/v2.0`,
  });
  t.throws(() => loadConfig({ ...server.oidc, ...issuer('organizations') }), /your own tenant's issuer/);
  t.doesNotThrow(() => loadConfig({ ...server.oidc, ...issuer('example.com') }));
});

t.test("a group's role goes when the group does, from sessions and keys alike", async (t) => {
  const inGroup = having('dana', { groups: ['Everyone', 'Perf Admins'] });
  const dana = await signIn(server, inGroup);
  t.strictSame(dana.session.roles, ['personal_workspace_owner', 'org_admin']);
  const key = await withNewKey(server, dana, { scopes: '*' });
  const statuses = () => Promise.all([dana, key].map((client) => statusOf(client.get('/api/export/tenant'))));
  t.strictSame(await statuses(), [200, 200]);

  await signIn(server, having('dana', { groups: ['Everyone', 'perf admins'] }));
  t.strictSame(await statuses(), [403, 403], 'at their next sign-in');
  await signIn(server, inGroup);
  t.strictSame(await statuses(), [200, 200]);
  await inDatabase(server, "UPDATE users SET signed_in_at = now() - interval '8 hours 1 second'");
  t.strictSame(await statuses(), [403, 403], 'or when their last one ends');
});

t.test("an address that only looks like an administrator's does not count", async (t) => {
  const admins = { people: ['kim@example.com'] };
  t.strictSame(
    ['KIM@Example.com', '\u212Aim@example.com', null].map((address) => namesAddress(admins, address)),
    [true, false, false],
  );
});
