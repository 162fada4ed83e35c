// One webhook: its log, and what can be changed.
import { Type } from 'typebox';
import * as api from '../../schemas/generated/webhooks.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { section } from '../../services/analysis/html/page.js';
import { button, checkbox, confirming, hidden, input, revealing } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { deliveryLog } from './deliveries.js';
import { action, settingsPage } from './frame.js';
import { chosenEvents, eventChoices, secretPage, stateOf, webhookPath } from './webhook-parts.js';

const PER_PAGE = 25;
const SwitchPosition = Type.Enum(['on', 'off']);

const switchFor = (view: View, { id, isEnabled }: api.Webhook): Content =>
  view.form({ action: view.to(webhookPath(id, 'switch')), isInline: true }, [
    hidden('to', isEnabled ? 'off' : 'on'),
    isEnabled ? button('Turn off', 'plain') : button('Turn on'),
  ]);

function changes(view: View, { id, events }: api.Webhook): Content {
  const editing = view.form({ action: view.to(webhookPath(id)) }, [
    input(
      'New URL',
      { name: 'url', type: 'url', maxlength: 2000, autocomplete: 'off' },
      'Leave it blank to keep the present one.',
    ),
    eventChoices(events),
    button('Save the webhook'),
  ]);
  const rotating = view.form({ action: view.to(webhookPath(id, 'rotate')) }, [
    html`<p>For a day, deliveries are signed with the present secret too, so that the receiver can change over.</p>`,
    checkbox('The present secret has leaked, so end it at once', { name: 'hasLeaked' }),
    button('Make a new secret'),
  ]);
  return html`<div class="row actions">${revealing('Edit', editing)}${revealing('Replace the secret', rotating)}
    ${confirming(view, ['settings', 'webhooks', id, 'delete'], 'Delete', 'Its log goes with it, and what is pending is not sent.', 'Delete the webhook')}</div>`;
}

export const webhookPages: Pages<'webhooks'> = (app, { webhooks: { endpoints, deliveries } }) => {
  const schema = { ...BY_ID, querystring: Type.Pick(api.listDeliveries.querystring, ['status', 'cursor']) };

  app.get(
    '/webhooks/:id',
    standingFor(api.listDeliveries, schema),
    async ({ actor, params, query, view }, reply) => {
      const webhook = await endpoints.get(actor, params.id);
      const log = await deliveries.list(actor, webhook.id, { ...query, limit: PER_PAGE });
      return settingsPage(reply, { tab: 'webhooks', title: 'Webhook' }, [
        title(webhook.url, {
          above: link('All webhooks', view.to(webhookPath())),
          below: html`${stateOf(webhook)} · ${webhook.events.join(', ')}`,
          actions: [
            webhook.isEnabled && action(view, ['webhooks', webhook.id, 'test'], 'Send a test', 'primary'),
            switchFor(view, webhook),
          ],
        }),
        changes(view, webhook),
        section('Deliveries', deliveryLog(view, webhook, log, query.status)),
      ]);
    },
  );

  app.post(
    '/webhooks/:id',
    standingFor(api.updateWebhook, BY_ID),
    async ({ actor, params, form, view }, reply) => {
      const change = asInput(api.WebhookChange, { url: form.text('url'), events: chosenEvents(form) });
      await endpoints.update(actor, params.id, change);
      return reply.seeOther(view.to(webhookPath(params.id)), 'The webhook is saved.');
    },
  );

  app.post(
    '/webhooks/:id/switch',
    standingFor(api.updateWebhook, BY_ID),
    async ({ actor, params, form, view }, reply) => {
      const to = asInput(SwitchPosition, form.text('to') ?? '');
      await endpoints.update(actor, params.id, { isEnabled: to === 'on' });
      return reply.seeOther(view.to(webhookPath(params.id)), `The webhook is ${to}.`);
    },
  );

  app.post(
    '/webhooks/:id/rotate',
    standingFor(api.rotateWebhookSecret, BY_ID),
    async ({ actor, params, form }, reply) =>
      secretPage(reply, await endpoints.rotate(actor, params.id, form.text('hasLeaked') ? 0 : undefined)),
  );

  app.post(
    '/webhooks/:id/delete',
    standingFor(api.deleteWebhook, BY_ID),
    async ({ actor, params, view }, reply) => {
      await endpoints.remove(actor, params.id);
      return reply.seeOther(view.to(webhookPath()), 'The webhook is deleted.');
    },
  );
};
