import type { FastifyReply } from 'fastify';
import type { Webhook, WebhookEventType } from '../../schemas/generated/webhooks.js';
import { html, type Html } from '../../services/analysis/html/html.js';
import { checkbox, linkButton } from '../kit/controls.js';
import type { Form } from '../kit/forms.js';
import { badge, title, when } from '../kit/parts.js';
import { CodedError } from '../../services/platform/errors.js';
import { settingsPage, shownOnce } from './frame.js';

const EVENTS: Record<WebhookEventType, string> = {
  'alert.opened': 'A branch has got worse',
  'alert.accepted': 'Somebody has accepted the loss',
  'alert.fixed': 'The branch has recovered',
  'gate.decided': 'A gate has its verdict',
  'batch.completed': 'A batch has ended',
};

export const webhookPath = (...rest: string[]): string[] => ['settings', 'webhooks', ...rest];

export const eventChoices = (chosen: string[]): Html =>
  html`<fieldset><legend>Events</legend>${Object.entries(EVENTS).map(([value, text]) =>
    checkbox(html`${text} <code class="muted">${value}</code>`, {
      name: 'events',
      value,
      checked: chosen.includes(value),
    }),
  )}</fieldset>`;

export function chosenEvents({ fields }: Form): string[] {
  if (fields.has('events')) return fields.getAll('events');
  throw new CodedError('invalid_request', 'Tick at least one event.');
}

export function stateOf({ disabledBy, failingSince }: Webhook): Html {
  if (disabledBy) return badge('idle', disabledBy === 'receiver' ? 'turned off by its receiver' : 'off');
  return failingSince ? html`${badge('bad', 'failing')} since ${when(failingSince)}` : badge('good', 'on');
}

export function secretPage(
  reply: FastifyReply,
  { webhook, secret }: { webhook: Webhook; secret: string },
): FastifyReply {
  const { id, url, previousSecretExpiresAt: overlapEnd } = webhook;
  return settingsPage(reply, { tab: 'webhooks', title: 'Signing secret' }, [
    title('The signing secret is ready', { below: url }),
    shownOnce(secret),
    html`<p>The receiver checks each delivery with it, by any library for Standard Webhooks.
      ${overlapEnd && html`The previous secret signs too, and ends ${when(overlapEnd)}.`}</p>
      <p>${linkButton('Go to the webhook', reply.request.view.to(webhookPath(id)))}</p>`,
  ]);
}
