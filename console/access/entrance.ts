// The addresses that name no page, and where each leads.
import type { FastifyRequest } from 'fastify';
import { pagePath } from '../../services/platform/page-paths.js';
import type { Pages } from '../kit/pages.js';
import { homeLink, landingPath } from '../kit/sections.js';
import { mayCall } from '../kit/view.js';

const LAST_WORKSPACE_COOKIE = 'th_workspace';
const A_YEAR_IN_SECONDS = 365 * 86_400;
const config = { permission: [] };

export const entrance: Pages<'visits'> = (app, { visits }) => {
  /** The one that was last chosen, or else a shared one, since a personal one has no builds. */
  async function usualWorkspace({ actor, cookies }: FastifyRequest): Promise<string> {
    const reached = await visits.workspacesOf(actor);
    const chosen =
      reached.find(({ id }) => id === cookies[LAST_WORKSPACE_COOKIE]) ??
      reached.find(({ id, kind }) => id === actor.workspaceId && kind !== 'personal') ??
      reached[0];
    return chosen?.id ?? actor.workspaceId;
  }

  app.get('/', { config }, async (request, reply) => {
    const there = await visits.actorIn(request.actor, await usualWorkspace(request));
    const path = landingPath((operation) => mayCall(app, there, operation));
    return reply.seeOther(request.view.at(pagePath(there.workspaceId, path)));
  });

  app.get('/workspaces', { config }, async (request, reply) =>
    reply.seeOther(request.view.at(pagePath(await usualWorkspace(request), ['workspaces']))),
  );

  app.get('/w/:workspaceId/enter', { config }, ({ actor, view }, reply) =>
    reply
      .setCookie(LAST_WORKSPACE_COOKIE, actor.workspaceId, {
        httpOnly: true,
        sameSite: 'lax',
        path: '/',
        maxAge: A_YEAR_IN_SECONDS,
      })
      .seeOther(homeLink(view)),
  );
};
