import type { FastifyReply } from 'fastify';
import { html, type Content } from '../../services/analysis/html/html.js';
import { CodedError } from '../../services/platform/errors.js';

/** A part of a page, or in its place why it was refused. The rest of the page stays, with its form to correct. */
export const orRefusal = (reply: FastifyReply, make: () => Promise<Content>): Promise<Content> =>
  make().catch((error: unknown) => {
    if (!(error instanceof CodedError) || reply.request.abandoned.aborted) throw error;
    reply.code(error.status);
    return html`<div class="note bad" role="alert"><p>${error.message}</p></div>`;
  });
