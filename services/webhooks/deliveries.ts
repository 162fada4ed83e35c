import type { WebhookDelivery, WebhookDeliveryStatus } from '../../schemas/generated/webhooks.js';
import type { Actor } from '../access/index.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { newestFirst, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import type { Queue } from '../platform/queue.js';
import { ADVICE } from './core/outcomes.js';
import type { AnyEvent } from './core/payload.js';
import { enqueue, idsOf, MAX_DELIVERIES, requeue, schedule } from './outbox.js';
import { changing, findWebhook, type DeliveryRow, type WebhookRow } from './queries.js';

const LISTED = ['id', 'type', 'status', 'failure', 'attempts', 'due_at', 'created_at'] as const;

/** A webhook's log, and what a person can have sent from it. */
export interface Deliveries {
  list(
    actor: Actor,
    webhookId: string,
    filter: PageRequest & { status?: WebhookDeliveryStatus },
  ): Promise<{ deliveries: WebhookDelivery[]; nextCursor?: string }>;
  get(actor: Actor, webhookId: string, id: string): Promise<WebhookDelivery>;
  test(actor: Actor, webhookId: string): Promise<WebhookDelivery>;
  resend(actor: Actor, webhookId: string, id: string): Promise<WebhookDelivery>;
  /** Returns how many it has queued. */
  resendFailed(actor: Actor, webhookId: string, since?: number): Promise<number>;
}

const present = (
  { paused_until }: WebhookRow,
  row: Pick<DeliveryRow, (typeof LISTED)[number]> & { body?: string },
): WebhookDelivery => ({
  id: row.id,
  type: row.type,
  status: row.status,
  failure: row.failure ?? undefined,
  attempts: row.attempts.map((attempt) => ({
    ...attempt,
    error: attempt.outcome === 'delivered' ? undefined : ADVICE[attempt.outcome],
  })),
  nextAttemptAt:
    row.status === 'pending' ? Math.max(row.due_at.getTime(), paused_until?.getTime() ?? 0) : undefined,
  createdAt: row.created_at.getTime(),
  body: row.body,
});

const testEvent = ({ id, workspace_id, events }: WebhookRow): AnyEvent => ({
  type: 'webhook.test',
  data: { webhook: { id } },
  message: {
    title: 'A test from Tracehound',
    lines: [`The workspace ${workspace_id} sends these events here: ${events.join(', ')}.`],
  },
});

async function findDelivery(tx: Tx, webhook: WebhookRow, id: string): Promise<DeliveryRow> {
  const row = await tx
    .selectFrom('webhook_deliveries')
    .selectAll()
    .where((each) => each.and({ webhook_id: webhook.id, id: asId(id) }))
    .executeTakeFirst();
  if (row) return row;
  throw new CodedError(
    'delivery_not_found',
    "This webhook's log has no delivery with that id. List its deliveries.",
  );
}

/** How many more deliveries the webhook takes. It refuses if that is none. */
async function requireRoom(tx: Tx, webhook: WebhookRow): Promise<number> {
  if (webhook.disabled_by)
    throw new CodedError(
      'webhook_disabled',
      'This webhook is disabled. PATCH it with "isEnabled": true first.',
    );
  const room = MAX_DELIVERIES - (await idsOf(tx, webhook.id, 'pending').execute()).length;
  if (room > 0) return room;
  throw new CodedError(
    'webhook_backlog_full',
    `${MAX_DELIVERIES} deliveries are waiting for this webhook. Mend its receiver, or give it another URL.`,
    { retryable: true },
  );
}

export const createDeliveries = ({ db, queue }: { db: Database; queue: Queue }): Deliveries => ({
  list: (actor, webhookId, { status, ...page }) =>
    db.scoped(actor, async (tx) => {
      const webhook = await findWebhook(tx, webhookId);
      const all = tx
        .selectFrom('webhook_deliveries')
        .select(LISTED)
        .where((row) => row.and({ webhook_id: webhookId, status }));
      const { rows, nextCursor } = await newestFirst(all, page);
      return { deliveries: rows.map((row) => present(webhook, row)), nextCursor };
    }),

  get: (actor, webhookId, id) =>
    db.scoped(actor, async (tx) => {
      const webhook = await findWebhook(tx, webhookId);
      return present(webhook, await findDelivery(tx, webhook, id));
    }),

  test: (actor, webhookId) =>
    changing(db, actor, async (tx) => {
      const webhook = await findWebhook(tx, webhookId);
      await requireRoom(tx, webhook);
      return present(webhook, await enqueue(tx, queue, webhook, testEvent(webhook)));
    }),

  resend: (actor, webhookId, id) =>
    changing(db, actor, async (tx) => {
      const webhook = await findWebhook(tx, webhookId);
      if ((await findDelivery(tx, webhook, id)).status !== 'pending') await requireRoom(tx, webhook);
      await requeue(tx, [id]);
      await schedule(tx, queue, webhook);
      return present(webhook, await findDelivery(tx, webhook, id));
    }),

  resendFailed: (actor, webhookId, since = 0) =>
    changing(db, actor, async (tx) => {
      const webhook = await findWebhook(tx, webhookId);
      const failed = idsOf(tx, webhookId, 'failed').where('created_at', '>=', new Date(since));
      const count = await requeue(tx, failed.orderBy('created_at').limit(await requireRoom(tx, webhook)));
      await schedule(tx, queue, webhook);
      return count;
    }),
});
