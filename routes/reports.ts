import type { FastifyReply, FastifyRequest } from 'fastify';
import { sendText } from '../plugins/downloads.js';
import { sendError } from '../plugins/errors.js';
import * as api from '../schemas/generated/reports.js';
import { messagePage } from '../services/analysis/html/page.js';
import { hasCode } from '../services/platform/errors.js';
import { ok, type Family } from './family.js';

/** A person who follows a dead link gets a page. */
function errorHandler(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const isBrowser = request.headers.accept?.includes('text/html');
  if (isBrowser && hasCode(error, 'report_not_found'))
    sendText(reply.code(404), messagePage('Report not found', error.message));
  else sendError(error, request, reply);
}

export const reportRoutes: Family<'reports'> = (app, { reports }) => {
  app.get(
    '/:reportId',
    { schema: api.getReport, config: { permission: 'report:read' }, errorHandler },
    async ({ actor, params }, reply) => sendText(reply, await reports.page(actor, params.reportId)),
  );

  app.get(
    '/:reportId/export',
    { schema: api.exportReport, config: { permission: 'report:read' } },
    async ({ actor, params: { reportId } }, reply) =>
      sendText(reply, await reports.page(actor, reportId), `smartperfetto-${reportId}.html`),
  );

  app.delete(
    '/:reportId',
    { schema: api.deleteReport, config: { permission: 'report:delete' } },
    async ({ actor, params }) => {
      await reports.remove(actor, params.reportId);
      return ok({});
    },
  );
};
