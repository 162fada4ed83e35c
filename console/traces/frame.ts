// What all of one trace's pages begin with.
import type { FastifyReply } from 'fastify';
import { analyze } from '../../schemas/generated/agent/sessions.js';
import { deleteTrace, downloadTrace, type Trace } from '../../schemas/generated/traces.js';
import { can } from '../../services/access/index.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { confirming, linkButton } from '../kit/controls.js';
import { FLAME_SCRIPT } from '../kit/layout.js';
import { byteSize, link, tabs, title, when } from '../kit/parts.js';
import { perfettoLink } from '../perfetto/links.js';
import { contentsOf } from './contents.js';
import { tagLinks } from './tags.js';

const TABS = { Analysis: [], Skills: ['skills'], SQL: ['sql'], Ask: ['questions'] };

interface Options {
  tab: keyof typeof TABS;
  /** For the browser's tab, in place of this one's name. */
  name?: string;
  isBusy?: boolean;
}

function actions({ request: { view, actor } }: FastifyReply, trace: Trace): Content {
  const mayDelete =
    view.may(deleteTrace) && (trace.userId === actor.userId || can(actor, 'trace:delete_any'));
  return [
    !trace.externalRpc && perfettoLink(view, trace.id, undefined, 'button plain'),
    view.may(downloadTrace) &&
      !trace.externalRpc &&
      linkButton('Download', view.toApi(['traces', trace.id, 'file'])),
    mayDelete &&
      confirming(
        view,
        ['traces', trace.id, 'delete'],
        'Delete',
        'Its file is deleted for everybody. This cannot be undone.',
        'Delete the trace',
      ),
  ];
}

export function tracePage(
  reply: FastifyReply,
  trace: Trace,
  { tab, name = tab, isBusy }: Options,
  body: Content,
): FastifyReply {
  const { view } = reply.request;
  const items = Object.entries(TABS)
    .filter(([text]) => text !== 'Ask' || view.may(analyze))
    .map(([text, path]) => ({ text, href: view.to(['traces', trace.id, ...path]), isCurrent: text === tab }));
  const head = title(trace.filename, {
    above: link('Traces', view.to(['traces'])),
    below: html`${byteSize(trace.size)} · uploaded ${when(trace.uploadedAt)} · ${contentsOf(trace)}${tagLinks(view, trace.tags)}`,
    actions: actions(reply, trace),
  });
  return reply.page(
    {
      title: `${name} · ${trace.filename}`,
      section: 'Traces',
      scripts: ['traces', FLAME_SCRIPT],
      isBusy,
    },
    html`<div class="trace">${head}${tabs('This trace', items)}${body}</div>`,
  );
}
