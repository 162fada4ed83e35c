import type { FastifyReply, FastifyRequest } from 'fastify';
import type { RunPreferences } from '../services/runs/index.js';

export const preferencesOf = ({ headers }: FastifyRequest): RunPreferences => ({
  isAsync: /(^|,)\s*respond-async\s*([,;]|$)/i.test(String(headers.prefer)),
  idempotencyKey: headers['idempotency-key']?.toString(),
});

/** Marks the reply to a request that created `id` and asked not to wait for it. */
export function acceptIfAsync(reply: FastifyReply, id: string): void {
  if (!preferencesOf(reply.request).isAsync) return;
  const collection = reply.request.url.replace(/\/?(\?.*)?$/, '');
  reply.code(202).headers({ location: `${collection}/${id}`, 'preference-applied': 'respond-async' });
}
