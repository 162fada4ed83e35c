import { originOf, pageProofOf, tokenOf } from '../../plugins/credentials.js';
import { signInCookies } from '../../plugins/sign-in-cookies.js';
import * as api from '../../schemas/generated/access.js';
import { CodedError, hasCode } from '../../services/platform/errors.js';
import { ok, type Family } from '../family.js';

export const signInRoutes: Family<'sessions' | 'config'> = (app, { sessions, config: { access } }) => {
  const config = { public: true } as const;
  const cookies = signInCookies(access);
  app.addHook('onRequest', (request) => app.limits.countRequest(request));

  app.get('/api/auth/oidc/login', { schema: api.startSignIn, config }, async ({ query }, reply) => {
    const { attempt, url } = await sessions.signIn().begin(query.returnTo);
    return cookies.keepAttempt(reply, attempt).redirect(url);
  });

  app.get('/api/auth/oidc/callback', { schema: api.finishSignIn, config }, async (request, reply) => {
    const { search } = new URL(request.url, 'http://localhost');
    const [signIn, attempt] = [sessions.signIn(), cookies.attemptOf(request)];
    try {
      const { token, destination } = await signIn.finish(attempt, search, originOf(request));
      cookies.keepSession(reply, token);
      return reply.redirect(destination);
    } catch (error) {
      if (hasCode(error, 'invalid_sign_in_state', 'sign_in_refused', 'oidc_exchange_failed'))
        await app.limits.countFailure(request);
      if (!attempt?.retryAt || !(error instanceof CodedError)) throw error;
      return reply.redirect(`${attempt.retryAt}&failed=${error.code}`);
    }
  });

  app.get('/api/auth/session', { schema: api.getSession, config }, async (request) =>
    ok(await sessions.describe(tokenOf(request).token)),
  );

  app.post('/api/auth/logout', { schema: api.signOut, config }, async (request, reply) => {
    const { token, isCookie } = tokenOf(request);
    if (token && isCookie) sessions.requireOwnPage(token, pageProofOf(request));
    if (token) await sessions.end(token, originOf(request));
    // A cross-site form arrives without the cookie, and must not clear it.
    if (token) cookies.clearSession(reply);
    return ok({});
  });
};
