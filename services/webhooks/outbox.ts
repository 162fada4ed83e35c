// The deliveries that wait. Whoever calls these holds the lock of `lockWebhooks`.
//
// A webhook has one task at a time, which makes one attempt and then leaves a task for the next. So a receiver that
// hangs takes one worker however much waits for it, and one that answers gets its events in order.
import { randomUUID } from 'node:crypto';
import { sql, type SelectQueryBuilder } from 'kysely';
import type { WebhookDeliveryStatus } from '../../schemas/generated/webhooks.js';
import type { Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import type { Tasks } from '../platform/tasks.js';
import { bodyOf, type AnyEvent } from './core/payload.js';
import { newMessageId } from './core/signature.js';
import { inSeconds, type DeliveryRow, type WebhookRow } from './queries.js';

/** Of one webhook, in each status. So those that were delivered never push a failed one out of the log. */
export const MAX_DELIVERIES = 1000;

type Ids = SelectQueryBuilder<Tables, 'webhook_deliveries', { id: string }>;

export const idsOf = (tx: Tx, webhookId: string, status: WebhookDeliveryStatus): Ids =>
  tx
    .selectFrom('webhook_deliveries')
    .select('id')
    .where((row) => row.and({ webhook_id: webhookId, status }));

const beyondTheLimit = (ids: Ids): Ids =>
  ids.orderBy('created_at', 'desc').orderBy('id', 'desc').offset(MAX_DELIVERIES);

export async function trimLog(tx: Tx, webhookId: string, status: 'delivered' | 'failed'): Promise<void> {
  const oldest = beyondTheLimit(idsOf(tx, webhookId, status));
  await tx.deleteFrom('webhook_deliveries').where('id', 'in', oldest).execute();
}

/** They stay in the log, from where they can be sent again. */
export async function giveUp(
  tx: Tx,
  webhookId: string,
  failure: DeliveryRow['failure'],
  ids = idsOf(tx, webhookId, 'pending'),
): Promise<void> {
  const { numUpdatedRows } = await tx
    .updateTable('webhook_deliveries')
    .set({ status: 'failed', failure })
    .where('id', 'in', ids)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows > 0) await trimLog(tx, webhookId, 'failed');
}

/** Makes them due now, with all their retries before them. Returns their number. */
export async function requeue(tx: Tx, ids: Ids | string[]): Promise<number> {
  const { numUpdatedRows } = await tx
    .updateTable('webhook_deliveries')
    .set({ status: 'pending', failure: null, retries: 0, due_at: inSeconds(0) })
    .where('id', 'in', ids)
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

/** Sees that a task comes when the next delivery is due. One that would come later is replaced, and will find no webhook. */
export async function schedule(tx: Tx, tasks: Tasks, webhook: WebhookRow): Promise<void> {
  const id = randomUUID();
  const dueAt = sql`greatest(next.due_at, paused_until, statement_timestamp())`;
  const { rows } = await sql<{ delay: number }>`
    UPDATE webhooks SET task_id = ${id}, task_due_at = ${dueAt}
    FROM (SELECT min(due_at) AS due_at FROM webhook_deliveries
          WHERE webhook_id = ${webhook.id} AND status = 'pending') AS next
    WHERE id = ${webhook.id} AND next.due_at IS NOT NULL AND (task_id IS NULL OR task_due_at > ${dueAt})
    RETURNING ceil(extract(epoch FROM task_due_at - statement_timestamp()))::int AS delay`.execute(tx);
  const task = { tenantId: webhook.tenant_id, workspaceId: webhook.workspace_id, id };
  for (const { delay } of rows) await tasks.defer(tx, 'webhooks', task, delay);
}

/** Ends this task, unless it has been replaced, and schedules the next. */
export async function passOn(tx: Tx, tasks: Tasks, taskId: string): Promise<void> {
  const webhook = await tx
    .updateTable('webhooks')
    .set({ task_id: null, task_due_at: null })
    .where('task_id', '=', taskId)
    .returningAll()
    .executeTakeFirst();
  if (webhook) await schedule(tx, tasks, webhook);
}

/** Never refuses, since that would undo what the event tells of. A full backlog gives up its oldest instead. */
export async function enqueue(
  tx: Tx,
  tasks: Tasks,
  webhook: WebhookRow,
  event: AnyEvent,
): Promise<DeliveryRow> {
  const body = bodyOf(event, webhook.format, webhook.workspace_id);
  const delivery = await tx
    .insertInto('webhook_deliveries')
    .values({ id: newMessageId(), webhook_id: webhook.id, type: event.type, body })
    .returningAll()
    .executeTakeFirstOrThrow();
  await giveUp(tx, webhook.id, 'backlog_full', beyondTheLimit(idsOf(tx, webhook.id, 'pending')));
  await schedule(tx, tasks, webhook);
  return delivery;
}
