import { html } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import { pagePath } from '../../services/platform/page-paths.js';
import type { Pages } from '../kit/pages.js';
import { badge, link, title } from '../kit/parts.js';

const LAST_WORKSPACE_COOKIE = 'th_workspace';
const A_YEAR_IN_SECONDS = 365 * 86_400;
const config = { permission: [] };

/** `/` leads to the workspace that was last chosen, or else to a shared one, since a personal one has no builds. */
export const entrance: Pages<'visits'> = (app, { visits }) => {
  app.get('/', { config }, async ({ actor, cookies, view }, reply) => {
    const reached = await visits.workspacesOf(actor);
    const chosen =
      reached.find(({ id }) => id === cookies[LAST_WORKSPACE_COOKIE]) ??
      reached.find(({ id, kind }) => id === actor.workspaceId && kind !== 'personal') ??
      reached[0];
    return reply.seeOther(view.at(pagePath(chosen?.id ?? actor.workspaceId, [])));
  });
};

export const workspacePages: Pages<'visits'> = (app, { visits }) => {
  app.get('/workspaces', { config }, async ({ actor, view }, reply) => {
    const rows = (await visits.workspacesOf(actor)).map(({ id, name }) => [
      html`${link(name, view.at(pagePath(id, ['enter'])))} ${id === actor.workspaceId && badge('main', 'current')}`,
      html`<code>${id}</code>`,
    ]);
    return reply.page({ title: 'Workspaces' }, [
      title('Workspaces', {
        below: 'Each has its own builds, traces and settings. To reach another, ask its administrator.',
      }),
      table(['Name', 'Id'], rows),
    ]);
  });

  app.get('/enter', { config }, ({ actor, view }, reply) =>
    reply
      .setCookie(LAST_WORKSPACE_COOKIE, actor.workspaceId, {
        httpOnly: true,
        sameSite: 'lax',
        path: '/',
        maxAge: A_YEAR_IN_SECONDS,
      })
      .seeOther(view.to([])),
  );
};
