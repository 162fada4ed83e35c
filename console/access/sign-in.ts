import { Type } from 'typebox';
import { originOf, SESSION_COOKIE } from '../../plugins/credentials.js';
import { signInCookies } from '../../plugins/sign-in-cookies.js';
import { destinationOf } from '../../services/access/index.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { CodedError, hasCode } from '../../services/platform/errors.js';
import { button, hidden, input, linkButton, revealing } from '../kit/controls.js';
import type { Pages } from '../kit/pages.js';
import { title } from '../kit/parts.js';
import type { View } from '../kit/view.js';

const querystring = Type.Object({
  returnTo: Type.Optional(Type.String({ maxLength: 8000 })),
  failed: Type.Optional(Type.String({ maxLength: 100 })),
});

/** The callback names a code, so that a link cannot put words on this page. */
const FAILURES = new Map([
  ['invalid_sign_in_state', 'That sign-in took too long, or was used already. Try again.'],
  ['sign_in_refused', 'Your identity provider refused the sign-in. Ask its administrator for access.'],
  ['TENANT_TOMBSTONED', 'This organisation has been deleted.'],
]);
const OTHER_FAILURE = "The sign-in failed. Try again, or ask an administrator to look in the server's log.";

/** The attempt's cookie holds the path twice, and browsers keep 4,096 bytes. */
const MAX_OIDC_RETURN_LENGTH = 900;

/** Anything but a path of this server leads to its root. */
function ownPath(returnTo?: string): string {
  const root = 'http://localhost';
  return destinationOf(root, returnTo).slice(root.length);
}

/** A 401 would speak of a session that has ended. */
function refuseKey(error: unknown): never {
  if (!hasCode(error, 'unauthorized')) throw error;
  throw new CodedError(
    'sign_in_refused',
    `${String(error.fields.details)}. Check it, or ask an administrator for another.`,
  );
}

function keyForm(view: View, returnTo: string, hasOperator: boolean): Html {
  const tenant = input(
    'Tenant',
    { name: 'tenant', autocomplete: 'off' },
    'Only for the operator key. Leave it blank for the default tenant.',
  );
  return view.form({ action: view.at('/sign-in') }, [
    hidden('returnTo', returnTo),
    input(
      'API key',
      { name: 'key', type: 'password', required: true, autocomplete: 'current-password' },
      "An administrator makes one in the settings. You get that key's rights, until it ends or for 8 hours.",
    ),
    hasOperator && tenant,
    button('Sign in with the key'),
  ]);
}

export const signInPages: Pages<'access' | 'sessions' | 'visits' | 'config'> = (app, services) => {
  const { access, sessions, visits } = services;
  const { oidc, operatorKey } = services.config.access;
  const cookies = signInCookies(services.config.access);
  const config = { public: true } as const;
  app.addHook('onRequest', (request) => app.limits.countRequest(request));

  app.get('/sign-in', { schema: { querystring }, config }, async ({ query, view }, reply) => {
    const returnTo = ownPath(query.returnTo);
    if (!(await access.isTeamMode())) return reply.seeOther(view.at(returnTo));
    const byKey = keyForm(view, returnTo, operatorKey !== undefined);
    const byProvider = linkButton(
      'Sign in with your organisation',
      view.at('/sign-in/oidc', { returnTo }),
      'primary',
    );
    return reply.page(
      { title: 'Sign in' },
      html`<div class="narrow">${title('Sign in')}
        ${query.failed && html`<div class="note bad" role="alert"><p>${FAILURES.get(query.failed) ?? OTHER_FAILURE}</p></div>`}
        ${oidc ? html`<p>${byProvider}</p>${revealing('Use an API key', byKey)}` : byKey}</div>`,
    );
  });

  app.get('/sign-in/oidc', { schema: { querystring }, config }, async ({ query }, reply) => {
    const path = ownPath(query.returnTo);
    const returnTo = encodeURIComponent(path).length > MAX_OIDC_RETURN_LENGTH ? '/' : path;
    const { attempt, url } = await sessions.signIn().begin(returnTo, { isConsole: true });
    return cookies.keepAttempt(reply, attempt).redirect(url);
  });

  app.post('/sign-in', { config }, async (request, reply) => {
    const { form, view } = request;
    const token = await app
      .identify(request, form.text('key') ?? '')
      .then((key) => visits.exchange(key, form.text('tenant'), originOf(request)))
      .catch(refuseKey);
    return cookies.keepSession(reply, token).seeOther(view.at(ownPath(form.text('returnTo'))));
  });

  app.post('/sign-out', { config }, async (request, reply) => {
    await sessions.end(request.cookies[SESSION_COOKIE] ?? '', originOf(request));
    return cookies.clearSession(reply).seeOther(request.view.at('/sign-in'), 'You are signed out.');
  });
};
