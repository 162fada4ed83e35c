import * as api from '../../schemas/generated/webhooks.js';
import { counted } from '../../services/analysis/format.js';
import type { Html } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import { auditedAs } from '../../services/webhooks/index.js';
import { button, checkbox, input, revealing } from '../kit/controls.js';
import { asInput } from '../kit/forms.js';
import { standingFor, type Pages } from '../kit/pages.js';
import { empty, link, title } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { settingsPage, stacked } from './frame.js';
import { chosenEvents, eventChoices, secretPage, stateOf, webhookPath } from './webhook-parts.js';

const newWebhookForm = (view: View): Html =>
  view.form({ action: view.to(webhookPath()) }, [
    input(
      'URL',
      { name: 'url', type: 'url', required: true, maxlength: 2000, autocomplete: 'off' },
      "One of Slack's incoming webhooks gets messages, and any other gets signed JSON.",
    ),
    checkbox("It is a relay that takes Slack's messages", { name: 'format', value: 'slack' }),
    eventChoices(['alert.opened', 'alert.fixed']),
    button('Create the webhook'),
  ]);

export const webhookListPages: Pages<'webhooks'> = (app, { webhooks: { endpoints } }) => {
  app.get('/webhooks', standingFor(api.listWebhooks), async ({ actor, view }, reply) => {
    const all = await endpoints.list(actor);
    const failing = all.filter(({ isEnabled, failingSince }) => isEnabled && failingSince).length;
    const rows = all.map((webhook) => [
      link(webhook.url, view.to(webhookPath(webhook.id))),
      stateOf(webhook),
      webhook.format === 'slack' ? 'Slack' : 'JSON',
      webhook.events.join(', '),
    ]);
    const answer = counted(all.length, 'webhook') + (failing > 0 ? `, ${failing} failing` : '');
    return settingsPage(reply, { tab: 'webhooks', title: 'Webhooks' }, [
      title(all.length > 0 ? answer : 'Webhooks', {
        below: "A webhook sends this workspace's events to Slack, or to a URL of yours.",
      }),
      revealing('New webhook', newWebhookForm(view)),
      all.length > 0
        ? stacked(table(['URL', 'State', 'Format', 'Events'], rows))
        : empty(
            'Nobody is told when a branch gets worse.',
            'Choose New webhook, and give it the URL of a Slack channel or of your own receiver.',
          ),
    ]);
  });

  app.post('/webhooks', standingFor(api.createWebhook), async (request, reply) => {
    const { actor, form, view } = request;
    const wanted = { url: form.text('url'), format: form.text('format'), events: chosenEvents(form) };
    const made = await endpoints.create(actor, asInput(api.NewWebhook, wanted));
    request.made = auditedAs(made.webhook);
    // Slack itself checks no signature, but a relay may.
    return made.webhook.format === 'slack' && !wanted.format
      ? reply.seeOther(view.to(webhookPath(made.webhook.id)), 'The webhook is created. Send it a test.')
      : secretPage(reply, made);
  });
};
