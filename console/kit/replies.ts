// The two answers that a page's handler gives: a page, or the way to one.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Content } from '../../services/analysis/html/html.js';
import type { Services } from '../../services/start.js';
import { layout, type Frame } from './layout.js';
import { viewFor, type View } from './view.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route is the console's, and not in the API's contract. */
    isPage?: true;
  }
  interface FastifyRequest {
    view: View;
  }
  interface FastifyReply {
    page(frame: Frame, body: Content): FastifyReply;
    /** Ends a form. The next page shows `notice` once. */
    seeOther(link: string, notice?: string): FastifyReply;
  }
}

const NOTICE_COOKIE = 'th_notice';
const MAX_NOTICE_LENGTH = 300;

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'",
  // Under a stricter policy browsers send a form's origin as null, which local mode refuses.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

/** Whether the console's script asks, in place of the browser itself. */
const isFromScript = ({ headers }: FastifyRequest): boolean => headers['x-requested-with'] === 'console';

export function sendPages(
  app: FastifyInstance,
  { config, visits }: Pick<Services, 'config' | 'visits'>,
): void {
  const ownUrl = config.http.publicUrl || config.access.oidc?.ownUrl;
  const base = ownUrl ? new URL(ownUrl).pathname.replace(/\/$/, '') : '';
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, isPage: true };
  });

  // A refusal comes before any hook of ours, and its page needs a view too.
  app.decorateRequest('view');
  app.addHook('onError', (request, reply, _error, next) => {
    request.view ??= viewFor(reply, base);
    next();
  });
  app.addHook('onRequest', async (request, reply) => {
    request.view = viewFor(reply, base);
    if (request.actor) request.view.visitor = await visits.describe(request.actor);
  });

  app.decorateReply('page', function (this: FastifyReply, frame: Frame, body: Content) {
    const { request } = this;
    const notice = isFromScript(request) ? undefined : request.cookies[NOTICE_COOKIE];
    if (notice) this.clearCookie(NOTICE_COOKIE, { path: '/' });
    const { markup } = layout(request.view, { ...frame, notice, isLocal: request.actor?.isLocal }, body);
    return this.type('text/html; charset=utf-8').headers(HEADERS).send(Buffer.from(markup));
  });

  app.decorateReply('seeOther', function (this: FastifyReply, link: string, notice?: string) {
    if (notice) {
      const text = Buffer.from(notice.slice(0, MAX_NOTICE_LENGTH)).toString();
      this.setCookie(NOTICE_COOKIE, text, { httpOnly: true, sameSite: 'lax', path: '/', maxAge: 60 });
    }
    // A script would follow a redirect, and then have to load that page once more.
    return this.code(isFromScript(this.request) ? 204 : 303)
      .headers({ location: link, 'cache-control': 'no-store' })
      .send();
  });
}
