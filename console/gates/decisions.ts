// Accepting an alert, and taking that back.
import * as api from '../../schemas/generated/gates/alerts.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { note } from '../../services/analysis/html/page.js';
import { button, revealing, textArea } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import type { View } from '../kit/view.js';
import { commitLink } from './parts.js';

export function decision(
  view: View,
  { id, state, branch, reason, acceptedBy, fixedCommit }: api.Alert,
): Content {
  if (state === 'fixed')
    return note('good', [
      'The branch has recovered',
      fixedCommit && [' at ', commitLink(view, branch, fixedCommit)],
      '.',
    ]);
  if (state === 'accepted')
    return [
      note('second', html`<b>Accepted by ${acceptedBy}:</b> ${reason}`),
      view.may(api.reopenAlert) &&
        view.form({ action: view.to(['alerts', id, 'reopen']) }, button('Reopen', 'plain')),
    ];
  return (
    view.may(api.acceptAlert) &&
    revealing(
      'Accept this loss…',
      view.form({ action: view.to(['alerts', id, 'accept']) }, [
        textArea(
          'Reason',
          { name: 'reason', required: true, rows: 2, maxlength: 2000 },
          'The level then starts after the loss, so gates on the branch stop failing for it.',
        ),
        button('Accept'),
      ]),
    )
  );
}

export const decisionForms: Pages<'alerts'> = (app, { alerts }) => {
  app.post(
    '/alerts/:id/accept',
    standingFor(api.acceptAlert, BY_ID),
    async ({ actor, params, form, view }, reply) => {
      const { reason } = asInput(api.acceptAlert.body, { reason: form.text('reason') });
      await alerts.accept(actor, params.id, reason);
      return reply.seeOther(view.to(['alerts', params.id]), 'The loss has been accepted.');
    },
  );

  app.post(
    '/alerts/:id/reopen',
    standingFor(api.reopenAlert, BY_ID),
    async ({ actor, params, view }, reply) => {
      await alerts.reopen(actor, params.id);
      return reply.seeOther(view.to(['alerts', params.id]), 'The alert is open again.');
    },
  );
};
