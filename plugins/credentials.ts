import type { FastifyRequest } from 'fastify';
import type { AuditOrigin } from '../schemas/generated/tenants.js';

export const SESSION_COOKIE = 'sp_sso_session';

export const isReading = ({ method }: FastifyRequest): boolean => method === 'GET' || method === 'HEAD';

/** A header wins over the cookie, which a browser sends unasked. */
export function tokenOf({ headers, cookies }: FastifyRequest): { token?: string; isCookie: boolean } {
  const sent = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? headers['x-api-key']?.toString();
  return sent ? { token: sent, isCookie: false } : { token: cookies[SESSION_COOKIE], isCookie: true };
}

export const pageProofOf = ({ headers }: FastifyRequest): { csrfToken?: string; origin?: string } => ({
  csrfToken: headers['x-csrf-token']?.toString(),
  origin: headers.origin,
});

export const originOf = ({ id, ip }: FastifyRequest): AuditOrigin => ({
  requestId: id,
  address: ip?.slice(0, 64),
});
