// The cookies of a sign-in, which the API and the console share.
import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { SESSION_SECONDS, SIGN_IN_SECONDS, type Attempt } from '../services/access/index.js';
import type { Config } from '../services/platform/config.js';
import { SESSION_COOKIE } from './credentials.js';

const STATE_COOKIE = 'sp_oidc_state';

export interface SignInCookies {
  keepAttempt(reply: FastifyReply, attempt: Attempt): FastifyReply;
  attemptOf(request: FastifyRequest): Attempt | undefined;
  /** The attempt, if there was one, ends with it. */
  keepSession(reply: FastifyReply, token: string): FastifyReply;
  clearSession(reply: FastifyReply): FastifyReply;
}

export function signInCookies({ oidc }: Config['access']): SignInCookies {
  const callback = oidc && new URL(oidc.redirectUri);
  // A proxy that is not trusted hides the scheme, which a form's origin still tells.
  const forSession = ({ request }: FastifyReply): CookieSerializeOptions => ({
    httpOnly: true,
    sameSite: 'lax',
    secure: [callback?.href, request.protocol, request.headers.origin].some((url) =>
      url?.startsWith('https'),
    ),
    path: '/',
  });
  const forState = (reply: FastifyReply) => ({ ...forSession(reply), path: callback?.pathname });

  return {
    keepAttempt: (reply, attempt) =>
      reply.setCookie(STATE_COOKIE, Buffer.from(JSON.stringify(attempt)).toString('base64url'), {
        ...forState(reply),
        signed: true,
        // The console's outlives its attempt, so that one who comes back too late is led to a page that says so.
        maxAge: attempt.retryAt ? SESSION_SECONDS : SIGN_IN_SECONDS,
      }),

    attemptOf(request) {
      const { value } = request.unsignCookie(request.cookies[STATE_COOKIE] ?? '');
      return value ? (JSON.parse(Buffer.from(value, 'base64url').toString()) as Attempt) : undefined;
    },

    keepSession(reply, token) {
      if (reply.request.cookies[STATE_COOKIE]) reply.clearCookie(STATE_COOKIE, forState(reply));
      return reply.setCookie(SESSION_COOKIE, token, { ...forSession(reply), maxAge: SESSION_SECONDS });
    },

    clearSession: (reply) => reply.clearCookie(SESSION_COOKIE, forSession(reply)),
  };
}
