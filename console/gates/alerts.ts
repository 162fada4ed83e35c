import { AlertState, listAlerts, type Alert } from '../../schemas/generated/gates/alerts.js';
import { counted } from '../../services/analysis/format.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { describeCause, describeChange, titleOf } from '../../services/gates/core/index.js';
import { button, filters, hidden, input } from '../kit/controls.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { empty, link, olderLink, tabs, title, when } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { branchLink, commitLink, dotted, stateBadge } from './parts.js';

/** Its worst change, in a few words. */
export function headlineOf({ changes: [lead] }: Alert): string {
  if (!lead) return 'A regression';
  const change = describeChange({ ...lead, delta: lead.after - lead.before });
  return `${lead.label} ${lead.kind === 'step' ? 'regressed' : 'crept'} by ${change}`;
}

function card(view: View, alert: Alert): Html {
  const { id, state, branch, kind, benchmark, device, firstBadCommit, lastGoodCommit, subject, author } =
    alert;
  const [cause] = alert.causes;
  const where =
    kind === 'step'
      ? html`At ${commitLink(view, branch, firstBadCommit)} ${subject} ${author && `by ${author}`}`
      : html`Since ${commitLink(view, branch, lastGoodCommit)}`;
  const more = alert.changes.length > 1 && `and ${counted(alert.changes.length - 1, 'more metric')}`;
  return html`<li>
    <p>${stateBadge(state)} <a class="lead" href="${view.to(['alerts', id])}">${headlineOf(alert)}</a></p>
    ${cause && html`<p>${describeCause(cause)}</p>`}
    <p class="muted">In ${titleOf({ name: benchmark, device })}${more && `, ${more}`}<br />${dotted(where, branchLink(view, branch), when(alert.createdAt))}</p>
  </li>`;
}

export const alertCards = (view: View, alerts: Alert[]): Content =>
  html`<ul class="alerts">${alerts.map((alert) => card(view, alert))}</ul>`;

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const alertList: Pages<'alerts'> = (app, { alerts }) => {
  const { querystring } = listAlerts;
  app.get('/alerts', standingFor(listAlerts, { querystring }), async ({ actor, query, view }, reply) => {
    const { state, branch } = query;
    const page = await alerts.list(actor, query);
    const states = [undefined, ...AlertState.enum].map((one) => ({
      text: capitalised(one ?? 'all'),
      href: view.to(['alerts'], { branch, state: one }),
      isCurrent: one === state,
    }));
    const isNarrowed = state !== undefined || branch !== undefined;
    return reply.page({ title: 'Alerts', section: 'Alerts' }, [
      title('Alerts', { below: 'Each is a step or a creep that a branch has had.' }),
      tabs('States', states),
      (isNarrowed || page.alerts.length > 0) &&
        filters(view.to(['alerts']), [
          hidden('state', state),
          input('Branch', { name: 'branch', value: branch }),
          button('Filter', 'plain'),
        ]),
      page.alerts.length > 0
        ? alertCards(view, page.alerts)
        : isNarrowed
          ? empty('No alert matches.', link('Show all alerts', view.to(['alerts'])))
          : empty('No branch has regressed.', [
              'An alert opens by itself once two builds show a loss. ',
              link('The home page', view.to([])),
              ' shows what is being watched.',
            ]),
      olderLink(view, page.nextCursor),
    ]);
  });
};
