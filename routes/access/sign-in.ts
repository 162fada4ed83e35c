import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyRequest } from 'fastify';
import { originOf, pageProofOf, SESSION_COOKIE, tokenOf } from '../../plugins/credentials.js';
import * as api from '../../schemas/generated/access.js';
import { SESSION_SECONDS, SIGN_IN_SECONDS, type Attempt } from '../../services/access/index.js';
import { hasCode } from '../../services/platform/errors.js';
import { ok, type Family } from '../family.js';

const STATE_COOKIE = 'sp_oidc_state';

function attemptOf(request: FastifyRequest): Attempt | undefined {
  const { value } = request.unsignCookie(request.cookies[STATE_COOKIE] ?? '');
  return value ? (JSON.parse(Buffer.from(value, 'base64url').toString()) as Attempt) : undefined;
}

export const signInRoutes: Family<'sessions' | 'config'> = (app, { sessions, config: { access } }) => {
  const config = { public: true } as const;
  const callback = access.oidc && new URL(access.oidc.redirectUri);
  const forSession: CookieSerializeOptions = {
    httpOnly: true,
    sameSite: 'lax',
    secure: callback?.protocol === 'https:',
    path: '/',
  };
  const forState = { ...forSession, path: callback?.pathname };
  app.addHook('onRequest', (request) => app.limits.countRequest(request));

  app.get('/api/auth/oidc/login', { schema: api.startSignIn, config }, async ({ query }, reply) => {
    const { attempt, url } = await sessions.signIn().begin(query.returnTo);
    const value = Buffer.from(JSON.stringify(attempt)).toString('base64url');
    return reply
      .setCookie(STATE_COOKIE, value, { ...forState, signed: true, maxAge: SIGN_IN_SECONDS })
      .redirect(url);
  });

  app.get('/api/auth/oidc/callback', { schema: api.finishSignIn, config }, async (request, reply) => {
    const { search } = new URL(request.url, 'http://localhost');
    const { token, destination } = await sessions
      .signIn()
      .finish(attemptOf(request), search, originOf(request))
      .catch(async (error: unknown) => {
        if (hasCode(error, 'invalid_sign_in_state', 'sign_in_refused', 'oidc_exchange_failed'))
          await app.limits.countFailure(request);
        throw error;
      });
    return reply
      .clearCookie(STATE_COOKIE, forState)
      .setCookie(SESSION_COOKIE, token, { ...forSession, maxAge: SESSION_SECONDS })
      .redirect(destination);
  });

  app.get('/api/auth/session', { schema: api.getSession, config }, async (request) =>
    ok(await sessions.describe(tokenOf(request).token)),
  );

  app.post('/api/auth/logout', { schema: api.signOut, config }, async (request, reply) => {
    const { token, isCookie } = tokenOf(request);
    if (token && isCookie) sessions.requireOwnPage(token, pageProofOf(request));
    if (token) await sessions.end(token, originOf(request));
    // A cross-site form arrives without the cookie, and must not clear it.
    if (token) reply.clearCookie(SESSION_COOKIE, forSession);
    return ok({});
  });
};
