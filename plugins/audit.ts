import type { FastifyPluginCallback, FastifyReply, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import type { AuditCategory } from '../schemas/generated/tenants.js';
import type { Audit } from '../services/access/index.js';
import { isReading } from './credentials.js';
import { operationOf } from './operations.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** What the request has made, for its audit event, since no path names that yet. */
    made?: { id: string; name: string };
  }
}

/** Their services write the event in the transaction that makes the change. */
const AUDITS_ITSELF = /^\/api\/(auth|tenant)\//;
const CHANGES_NOTHING = /\/(validate|preview|reload|test)$/;
const CONFIGURES = /runtime:manage|provider:manage/;
const SEE_OTHER = 303;

function categoryOf(request: FastifyRequest, reply: FastifyReply): AuditCategory | undefined {
  const { config } = request.routeOptions;
  const { method, url } = operationOf(request);
  const isDone = reply.statusCode < 300 || (config.takesForm && reply.statusCode === SEE_OTHER);
  if (!request.actor || !isDone || request.method === 'HEAD' || AUDITS_ITSELF.test(url)) return undefined;
  if (method === 'DELETE' && !isReading(request)) return 'deletion';
  if (reply.getHeader('content-disposition')?.toString().startsWith('attachment')) return 'export';
  const isChange = !isReading(request) && !CHANGES_NOTHING.test(url);
  return isChange && CONFIGURES.test(String(config.permission)) ? 'configuration' : undefined;
}

/** Tells deletions, downloads and changes of settings by their form, so that a new route cannot forget to. */
export const auditing: FastifyPluginCallback<{ audit: Audit }> = fp<{ audit: Audit }>(
  (app, { audit }, done) => {
    app.decorateRequest('made');
    app.addHook('onSend', async (request, reply, payload) => {
      const category = categoryOf(request, reply);
      const action = operationOf(request).id ?? '';
      if (category)
        await audit.record(request.actor, {
          category,
          action,
          details: { ...(request.params as object), ...request.made },
        });
      return payload;
    });
    done();
  },
);
