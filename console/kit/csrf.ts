// A form's token is derived from a cookie that no other site can read: the session's, or else one made for the purpose.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { SESSION_COOKIE } from '../../plugins/credentials.js';
import { isSameSecret, randomSecret } from '../../services/access/index.js';
import { CodedError } from '../../services/platform/errors.js';
import { sha256 } from '../../services/platform/hash.js';

export const CSRF_FIELD = 'csrf';
const VISITOR_COOKIE = 'th_visitor';

const secretOf = ({ cookies }: FastifyRequest): string | undefined =>
  cookies[SESSION_COOKIE] || cookies[VISITOR_COOKIE];
const tokenFrom = (secret: string): string => sha256(`form ${secret}`);

export function csrfTokenFor(reply: FastifyReply): string {
  const known = secretOf(reply.request);
  if (known) return tokenFrom(known);
  const secret = (reply.request.cookies[VISITOR_COOKIE] = randomSecret());
  reply.setCookie(VISITOR_COOKIE, secret, { httpOnly: true, sameSite: 'lax', path: '/' });
  return tokenFrom(secret);
}

export function requireOwnForm(request: FastifyRequest, token = ''): void {
  const secret = secretOf(request);
  // A page on another port or subdomain can plant a cookie, but cannot change what the browser says of it.
  const isFromElsewhere = /-site$/.test(String(request.headers['sec-fetch-site']));
  if (secret && !isFromElsewhere && isSameSecret(token, tokenFrom(secret))) return;
  throw new CodedError(
    'invalid_csrf_token',
    'This form is out of date, or came from another site. Reload its page, with cookies allowed, and send it again.',
  );
}
