import type { FastifyInstance, FastifyReply } from 'fastify';
import { can, type Actor, type Visitor } from '../../services/access/index.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { pagePath, withQuery, type Query } from '../../services/platform/page-paths.js';
import { CSRF_FIELD, csrfTokenFor } from './csrf.js';
import type { Operation } from './pages.js';

export interface FormOptions {
  action: string;
  takesFiles?: boolean;
  /** Its fields and button stand in a row. */
  isInline?: boolean;
}

/** What markup needs to know of the request that it answers. */
export interface View {
  /** Absent on a public page, and where the request was refused. */
  visitor?: Visitor;
  /** The link to a page of this workspace, as in `to(['gates', id])`. */
  to(this: void, segments: string[], query?: Query): string;
  /** The link to this workspace's part of the API, which answers a browser's session too. */
  toApi(this: void, segments: string[], query?: Query): string;
  /** The link to any path of this server. */
  at(this: void, path: string, query?: Query): string;
  /** The link to this page, with some of its query changed. */
  here(this: void, changes?: Query): string;
  /** Whether to offer what the operation does. */
  may(this: void, operation: Operation): boolean;
  /** A form that changes something. */
  form(this: void, options: FormOptions, content: Content): Html;
}

export function mayCall(app: FastifyInstance, actor: Actor | undefined, { operationId }: Operation): boolean {
  const { permission = [], administers } = app.routeOf(operationId).config ?? {};
  const wanted = [permission].flat();
  if (!actor || (actor.isOutsider && !administers)) return false;
  return wanted.length === 0 || wanted.some((one) => can(actor, one));
}

/** `base` is the path under which a proxy offers this server. */
export function viewFor(reply: FastifyReply, base: string): View {
  const { request } = reply;
  const at: View['at'] = (path, query) => withQuery(base + path, query);
  return {
    at,
    to: (segments, query) => base + pagePath(request.actor.workspaceId, segments, query),
    toApi: (segments, query) =>
      base + pagePath(request.actor.workspaceId, segments, query).replace('/w/', '/api/workspaces/'),
    here: (changes) => at(request.url.replace(/\?.*/s, ''), { ...(request.query as Query), ...changes }),

    may: (operation) => mayCall(request.server, request.actor, operation),

    form: ({ action, takesFiles, isInline }, content) =>
      html`<form method="post" action="${action}" class="${isInline && 'row'}" ${takesFiles && html`enctype="multipart/form-data"`}>
        <input type="hidden" name="${CSRF_FIELD}" value="${csrfTokenFor(reply)}" />${content}</form>`,
  };
}
