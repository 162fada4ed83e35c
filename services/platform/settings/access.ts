import { demand, flag, httpUrl, integer, list, section, setting, text, type Values } from './kinds.js';

const MIN_SECRET_BYTES = 32;
const CALLBACK_PATH = '/api/auth/oidc/callback';

/** Anybody can make a directory of their own at these, and give themselves any role in it. */
const ANY_ENTRA_TENANT = /^\/(common|organizations|consumers)(\/|$)/i;

const SETTINGS = {
  SMARTPERFETTO_API_KEY: setting(
    text,
    undefined,
    'The operator key, which holds every permission in every tenant. Once it is set, anonymous calls get 401.',
  ),
  SMARTPERFETTO_ENTERPRISE: setting(flag, false, 'Refuse anonymous calls, even with no operator key.'),
  SMARTPERFETTO_SERVER_SECRET: setting(
    text,
    undefined,
    `${MIN_SECRET_BYTES} random bytes or more, the same on every server. OIDC and a bucket need it.`,
  ),
  SMARTPERFETTO_OIDC_ISSUER_URL: setting(httpUrl, undefined, "The identity provider's issuer."),
  SMARTPERFETTO_OIDC_CLIENT_ID: setting(text, undefined, "This server's client id there."),
  SMARTPERFETTO_OIDC_CLIENT_SECRET: setting(text, undefined, 'Its client secret.'),
  SMARTPERFETTO_OIDC_REDIRECT_URI: setting(httpUrl, undefined, `The public address of \`${CALLBACK_PATH}\`.`),
  SMARTPERFETTO_OIDC_ADMINS: setting(
    list,
    undefined,
    'The subjects or verified e-mail addresses of the first administrators.',
  ),
  SMARTPERFETTO_OIDC_ADMIN_GROUPS: setting(
    list,
    undefined,
    'The groups or roles whose members are [administrators](../topics/teams.md#administrators).',
  ),
  SMARTPERFETTO_OIDC_GROUPS_CLAIM: setting(text, 'groups', 'The claim that lists them, such as `roles`.'),
  SMARTPERFETTO_OIDC_ALLOW_INSECURE_HTTP: setting(flag, false, 'Allow plain HTTP for OIDC. For tests only.'),
  SMARTPERFETTO_SSO_TRUSTED_HEADERS: setting(
    flag,
    false,
    'Identity from proxy headers is not supported: `true` stops the start.',
  ),
  FRONTEND_URL: setting(
    httpUrl,
    undefined,
    "A front end of your own: where the API's sign-in ends, and an allowed origin. Its scheme and host are the callback's.",
    "the callback's origin",
  ),
  SMARTPERFETTO_CORS_ORIGINS: setting(list, undefined, 'Further origins whose pages may call the API.'),
  SMARTPERFETTO_TRUSTED_PROXIES: setting(
    list,
    undefined,
    'The addresses or CIDR ranges of reverse proxies whose `X-Forwarded-*` headers count.',
  ),
  SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: setting(
    integer(1),
    6000,
    'How many requests a key or a signed-in user may make.',
  ),
  SMARTPERFETTO_FAILED_SIGN_INS_PER_MINUTE: setting(
    integer(1),
    30,
    'How many wrong credentials an address may send.',
  ),
};

export interface Administrators {
  /** Subjects or e-mail addresses. */
  people: string[];
  groups: string[];
  groupsClaim: string;
}

export interface OidcConfig {
  issuerUrl: string;
  clientId: string;
  clientSecret: string;
  redirectUri: string;
  frontendUrl: string;
  /** Where browsers reach this server. */
  ownUrl: string;
  serverSecret: string;
  admins: Administrators;
  allowsHttp: boolean;
}

function oidcOf(values: Values<typeof SETTINGS>): OidcConfig | undefined {
  const {
    SMARTPERFETTO_OIDC_ISSUER_URL: issuerUrl,
    SMARTPERFETTO_OIDC_CLIENT_ID: clientId,
    SMARTPERFETTO_OIDC_CLIENT_SECRET: clientSecret,
    SMARTPERFETTO_OIDC_REDIRECT_URI: redirectUri,
    SMARTPERFETTO_OIDC_ALLOW_INSECURE_HTTP: allowsHttp,
    SMARTPERFETTO_SERVER_SECRET: serverSecret,
  } = values;
  if (!(issuerUrl ?? clientId ?? clientSecret ?? redirectUri)) return undefined;
  demand(
    issuerUrl && clientId && clientSecret && redirectUri,
    'OIDC needs all of SMARTPERFETTO_OIDC_ISSUER_URL, _CLIENT_ID, _CLIENT_SECRET and _REDIRECT_URI.',
  );
  demand(
    serverSecret && serverSecret !== clientSecret,
    'OIDC needs a SMARTPERFETTO_SERVER_SECRET that is not the client secret.',
  );
  const callback = new URL(redirectUri);
  const frontend = new URL(values.FRONTEND_URL ?? callback.origin);
  demand(
    callback.pathname.endsWith(CALLBACK_PATH),
    `SMARTPERFETTO_OIDC_REDIRECT_URI must end in ${CALLBACK_PATH}.`,
  );
  demand(
    frontend.protocol === callback.protocol && frontend.hostname === callback.hostname,
    'FRONTEND_URL must have the scheme and host of SMARTPERFETTO_OIDC_REDIRECT_URI, or browsers withhold the cookie.',
  );
  demand(
    allowsHttp || [callback, new URL(issuerUrl)].every(({ protocol }) => protocol === 'https:'),
    'OIDC needs HTTPS. For a test, set SMARTPERFETTO_OIDC_ALLOW_INSECURE_HTTP.',
  );
  const frontendUrl = frontend.origin + frontend.pathname.replace(/\/$/, '');
  const admins = {
    people: values.SMARTPERFETTO_OIDC_ADMINS ?? [],
    groups: values.SMARTPERFETTO_OIDC_ADMIN_GROUPS ?? [],
    groupsClaim: values.SMARTPERFETTO_OIDC_GROUPS_CLAIM,
  };
  demand(
    admins.groups.length === 0 || !ANY_ENTRA_TENANT.test(new URL(issuerUrl).pathname),
    "SMARTPERFETTO_OIDC_ADMIN_GROUPS needs your own tenant's issuer, such as https://login.microsoftonline.com/TENANT_ID/v2.0.",
  );
  const ownUrl = callback.origin + callback.pathname.slice(0, -CALLBACK_PATH.length);
  return {
    issuerUrl,
    clientId,
    clientSecret,
    redirectUri,
    frontendUrl,
    ownUrl,
    serverSecret,
    admins,
    allowsHttp,
  };
}

function originOf(url: string): string {
  demand(
    httpUrl.parse(url),
    `SMARTPERFETTO_CORS_ORIGINS takes origins such as https://perf.example.com, not "${url}".`,
  );
  return new URL(url).origin;
}

export const access = section(SETTINGS, (values) => {
  const { SMARTPERFETTO_API_KEY: operatorKey, SMARTPERFETTO_SERVER_SECRET: serverSecret } = values;
  demand(
    !values.SMARTPERFETTO_SSO_TRUSTED_HEADERS,
    'SMARTPERFETTO_SSO_TRUSTED_HEADERS is not supported. Use OIDC or API keys.',
  );
  demand(
    !serverSecret || Buffer.byteLength(serverSecret) >= MIN_SECRET_BYTES,
    `SMARTPERFETTO_SERVER_SECRET must have ${MIN_SECRET_BYTES} bytes or more. Make one with: openssl rand -hex 32`,
  );
  const oidc = oidcOf(values);
  const urls = [values.FRONTEND_URL, oidc?.redirectUri, ...(values.SMARTPERFETTO_CORS_ORIGINS ?? [])];
  return {
    access: {
      operatorKey,
      serverSecret,
      oidc,
      /** By the settings. A stored API key makes a team too. */
      teamMode: values.SMARTPERFETTO_ENTERPRISE || operatorKey !== undefined || oidc !== undefined,
      origins: urls.filter((url) => url !== undefined).map(originOf),
      trustedProxies: values.SMARTPERFETTO_TRUSTED_PROXIES ?? [],
      requestsPerMinute: values.SMARTPERFETTO_RATE_LIMIT_PER_MINUTE,
      failuresPerMinute: values.SMARTPERFETTO_FAILED_SIGN_INS_PER_MINUTE,
    },
  };
});
