// A webhook's log, and each delivery in it.
import * as api from '../../schemas/generated/webhooks.js';
import { counted, formatValue } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { note, section, table, type Tone } from '../../services/analysis/html/page.js';
import { BY_ID, standingFor, type Pages } from '../kit/pages.js';
import { badge, copyable, empty, link, live, olderLink, tabs, title, when, working } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { action, exactly, settingsPage } from './frame.js';
import { webhookPath } from './webhook-parts.js';

/** The database's clock says when a delivery is due. */
const CLOCK_SKEW_MS = 1000;

const STATUSES: Record<api.WebhookDeliveryStatus, { text: string; tone: Tone }> = {
  pending: { text: 'Pending', tone: 'wait' },
  delivered: { text: 'Delivered', tone: 'good' },
  failed: { text: 'Failed', tone: 'bad' },
};

const FAILURES: Record<NonNullable<api.WebhookDelivery['failure']>, string> = {
  out_of_retries: 'Every retry failed. Mend the receiver, and send it again.',
  webhook_disabled: 'The webhook was turned off before this was delivered.',
  backlog_full: 'Too many deliveries were waiting. Mend the receiver, and send it again.',
};

const statusOf = ({ status }: api.WebhookDelivery): Content => badge(STATUSES[status].tone, status);

const answerTo = ({ outcome, statusCode }: api.WebhookAttempt): string =>
  outcome.replaceAll('_', ' ') + (statusCode ? ` (${statusCode})` : '');

export function deliveryLog(
  view: View,
  { id, isEnabled }: api.Webhook,
  { deliveries, nextCursor }: { deliveries: api.WebhookDelivery[]; nextCursor?: string },
  shown?: api.WebhookDeliveryStatus,
): Content {
  const filters = [[undefined, { text: 'All' }] as const, ...Object.entries(STATUSES)].map(
    ([status, { text }]) => ({
      text,
      href: view.to(webhookPath(id), { status }),
      isCurrent: status === shown,
    }),
  );
  const rows = deliveries.map((delivery) => [
    link(delivery.type, view.to(webhookPath(id, 'deliveries', delivery.id))),
    statusOf(delivery),
    when(delivery.createdAt),
    delivery.attempts.map(answerTo).at(-1),
    delivery.attempts.length,
  ]);
  const hasFailed = deliveries.some(({ status }) => status === 'failed');
  return [
    tabs('Deliveries', filters),
    isEnabled && hasFailed && action(view, ['webhooks', id, 'resend'], 'Send again all that failed'),
    rows.length > 0
      ? [table(['Event', 'Status', 'Happened', 'Last answer', 'Attempts'], rows), olderLink(view, nextCursor)]
      : empty(
          shown ? `No delivery is listed as ${shown}.` : 'Nothing has been sent yet.',
          isEnabled
            ? 'Send a test to see what the receiver answers.'
            : 'Turn the webhook on, and it gets events again.',
        ),
  ];
}

function outcomeOf({ failure, nextAttemptAt, attempts }: api.WebhookDelivery): Content {
  const { error } = attempts.at(-1) ?? {};
  if (failure) return note('bad', FAILURES[failure], error ? [error] : []);
  if (!nextAttemptAt) return note('good', 'The receiver took it.');
  return note('wait', html`${error} The next attempt is due at ${exactly(nextAttemptAt)}.`);
}

export const deliveryPages: Pages<'webhooks'> = (app, { webhooks: { endpoints, deliveries } }) => {
  const ONE = '/webhooks/:id/deliveries/:deliveryId';
  const schema = { params: api.getDelivery.params };

  app.get(
    ONE,
    standingFor(api.getDelivery, schema),
    async ({ actor, params: { id, deliveryId }, view }, reply) => {
      const webhook = await endpoints.get(actor, id);
      const delivery = await deliveries.get(actor, id, deliveryId);
      const isBusy = (delivery.nextAttemptAt ?? Infinity) <= Date.now() + CLOCK_SKEW_MS;
      const rows = delivery.attempts.map((attempt) => [
        exactly(attempt.startedAt),
        answerTo(attempt),
        formatValue(attempt.durationMs, 'ms'),
      ]);
      return settingsPage(reply, { tab: 'webhooks', title: 'Delivery', isBusy }, [
        title(html`${delivery.type} ${statusOf(delivery)}`, {
          above: link(webhook.url, view.to(webhookPath(id))),
          below: html`${when(delivery.createdAt)} · <code>${delivery.id}</code>`,
          actions:
            webhook.isEnabled &&
            !isBusy &&
            action(view, ['webhooks', id, 'deliveries', deliveryId, 'resend'], 'Send again'),
        }),
        isBusy ? live(working('Waiting for the receiver to answer.')) : outcomeOf(delivery),
        section('Attempts', rows.length > 0 && table(['Began', 'Answer', 'Took'], rows.reverse(), 2)),
        section('Body', delivery.body && copyable(JSON.stringify(JSON.parse(delivery.body), undefined, 2))),
      ]);
    },
  );

  app.post(
    `${ONE}/resend`,
    standingFor(api.resendDelivery, schema),
    async ({ actor, params, view }, reply) => {
      await deliveries.resend(actor, params.id, params.deliveryId);
      return reply.seeOther(view.to(webhookPath(params.id, 'deliveries', params.deliveryId)));
    },
  );

  app.post(
    '/webhooks/:id/test',
    standingFor(api.testWebhook, BY_ID),
    async ({ actor, params, view }, reply) => {
      const { id } = await deliveries.test(actor, params.id);
      return reply.seeOther(view.to(webhookPath(params.id, 'deliveries', id)));
    },
  );

  app.post(
    '/webhooks/:id/resend',
    standingFor(api.resendFailedDeliveries, BY_ID),
    async ({ actor, params, view }, reply) => {
      const count = await deliveries.resendFailed(actor, params.id);
      return reply.seeOther(
        view.to(webhookPath(params.id)),
        `${counted(count, 'event')} will be sent again.`,
      );
    },
  );
};
