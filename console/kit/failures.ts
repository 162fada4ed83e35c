// A refusal is a page that says what to do. One who is not signed in is led through the sign-in and back.
import type { FastifyInstance } from 'fastify';
import { isReading, SESSION_COOKIE, tokenOf } from '../../plugins/credentials.js';
import { beginError } from '../../plugins/errors.js';
import { signInCookies } from '../../plugins/sign-in-cookies.js';
import { html } from '../../services/analysis/html/html.js';
import { CodedError, hasCode } from '../../services/platform/errors.js';
import type { Services } from '../../services/start.js';
import { linkButton } from './controls.js';
import { title } from './parts.js';
import { homeLink } from './sections.js';

const TITLES: Record<number, string> = {
  401: 'You are signed out',
  403: 'That is not allowed',
  404: 'There is nothing here',
  429: 'That was too much at once',
  500: 'Something went wrong',
  503: 'The server cannot do that now',
};

/** The API's words for these speak of headers. */
const ADVICE: Partial<Record<CodedError['code'], string>> = {
  unauthorized: 'Your session has ended. Sign in again in another tab, and then reload this page.',
  route_not_found: 'There is no page at this address. Check the link, or begin at the home page.',
  workspace_exists: 'There is a workspace with that id already. Choose another.',
  workspace_not_found:
    'You are not a member of this workspace, or there is none of that id. Ask its administrator to add you.',
};

export function pageNotFound(): never {
  throw new CodedError('route_not_found', '');
}

export function failurePages(app: FastifyInstance, { config }: Pick<Services, 'config'>): void {
  const cookies = signInCookies(config.access);

  app.setErrorHandler((error: Error, request, reply) => {
    const { view } = request;
    if (hasCode(error, 'unauthorized') && isReading(request) && tokenOf(request).isCookie) {
      if (tokenOf(request).token) cookies.clearSession(reply);
      return reply.seeOther(view.at('/sign-in', { returnTo: request.url }));
    }
    const { code, status, message } = beginError(error, request, reply);
    const heading = TITLES[status] ?? 'That did not work';
    const advice = isReading(request) ? undefined : 'Go back to correct the form.';
    // With no actor the page has no navigation, and so no way to sign out.
    const other =
      !view.visitor &&
      request.cookies[SESSION_COOKIE] &&
      isReading(request) &&
      linkButton('Sign in as somebody else', view.at('/sign-in', { returnTo: request.url }));
    return reply.page(
      { title: heading },
      html`${title(heading)}<div class="note bad" role="alert"><p>${ADVICE[code] ?? message}</p></div>
        <p class="muted">${advice} The code is ${code}, and the request's id is ${request.id}.</p>
        <p>${linkButton('Go to the home page', view.visitor?.isOutsider ? view.at('/') : homeLink(view))} ${other}</p>`,
    );
  });
}
