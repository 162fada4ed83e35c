// A webhook's task: one attempt at the delivery that is due first.
import { sql } from 'kysely';
import { hasPurgeBegun, privateRangesOf, type LookUp } from '../access/index.js';
import type { Config } from '../platform/config.js';
import { webhookAttempts } from '../platform/counters.js';
import type { Database, Tx } from '../platform/db/database.js';
import { hasCode } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import { outlast } from '../platform/outage.js';
import type { Queue } from '../platform/queue.js';
import type { TaskHandler } from '../platform/tasks.js';
import { retryDelay } from './core/retries.js';
import { giveUp, idsOf, passOn, trimLog } from './outbox.js';
import { post, type Answer } from './post.js';
import { changing, inSeconds, overlapEnd, type DeliveryRow, type WebhookRow } from './queries.js';
import type { SecretStore } from './secrets.js';

const KEPT_ATTEMPTS = 20;
const GONE = 410;

export interface Dependencies {
  config: Config;
  db: Database;
  queue: Queue;
  log: Logger;
  lookUp: LookUp;
}

interface Due {
  webhook: WebhookRow;
  delivery: DeliveryRow;
}

async function dueFor(tx: Tx, taskId: string): Promise<Due | undefined> {
  const webhook = await tx
    .selectFrom('webhooks')
    .selectAll()
    .where('task_id', '=', taskId)
    .executeTakeFirst();
  if (!webhook) return undefined;
  const first = idsOf(tx, webhook.id, 'pending').orderBy('due_at').orderBy('created_at').limit(1);
  const delivery = await tx
    .selectFrom('webhook_deliveries')
    .selectAll()
    .where('id', '=', first)
    .executeTakeFirst();
  return delivery && { webhook, delivery };
}

/** What the answer says of the receiver. It counts for nothing if the URL may have changed meanwhile. */
async function noteOnWebhook(tx: Tx, webhook: WebhookRow, answer: Answer): Promise<void> {
  const { outcome, statusCode, pauseSeconds } = answer;
  const noted = await tx
    .updateTable('webhooks')
    .set({
      failing_since: outcome === 'delivered' ? null : sql`coalesce(failing_since, now())`,
      paused_until: pauseSeconds ? inSeconds(pauseSeconds) : null,
      disabled_by: statusCode === GONE ? 'receiver' : undefined,
    })
    .where((row) => row.and({ id: webhook.id, sealed_secrets: webhook.sealed_secrets }))
    .returning('id')
    .executeTakeFirst();
  if (noted && statusCode === GONE) await giveUp(tx, webhook.id, 'webhook_disabled');
}

async function noteOnDelivery(tx: Tx, id: string, attempt: DeliveryRow['attempts'][number]): Promise<void> {
  // Read again, since it may have been resent, given up or deleted during the attempt.
  const row = await tx
    .selectFrom('webhook_deliveries')
    .select(['webhook_id', 'status', 'attempts', 'retries'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row) return;
  const attempts = JSON.stringify([...row.attempts, attempt].slice(-KEPT_ATTEMPTS));
  const update = tx.updateTable('webhook_deliveries').set({ attempts }).where('id', '=', id);
  const delay = retryDelay(row.retries);
  if (attempt.outcome === 'delivered') {
    await update.set({ status: 'delivered', failure: null }).execute();
    await trimLog(tx, row.webhook_id, 'delivered');
  } else if (delay === undefined) {
    await update.execute();
    await giveUp(
      tx,
      row.webhook_id,
      'out_of_retries',
      idsOf(tx, row.webhook_id, 'pending').where('id', '=', id),
    );
  } else await update.set({ retries: row.retries + 1, due_at: inSeconds(delay) }).execute();
}

/** Nothing is written until the receiver has answered, so after a crash the task makes the same attempt again. */
export function createSender(dependencies: Dependencies, store: SecretStore): TaskHandler {
  const { db, queue, log } = dependencies;

  async function send({ webhook, delivery }: Due, signal: AbortSignal): Promise<Answer> {
    try {
      const { url, secret, previousSecret } = store.open(webhook);
      const secrets = previousSecret && overlapEnd(webhook) ? [secret, previousSecret] : [secret];
      return await post(
        { url, secrets, privateRanges: await privateRangesOf(dependencies) },
        delivery,
        signal,
      );
    } catch (error) {
      if (hasCode(error, 'webhook_secret_unreadable')) return { outcome: 'secret_unreadable' };
      throw error;
    }
  }

  return async (task, signal) => {
    /** A purge removes the tenant's tasks before its rows, and must leave none behind. */
    const unlessPurging = <T>(work: (tx: Tx) => Promise<T>): Promise<T | undefined> =>
      changing(db, task, async (tx) => ((await hasPurgeBegun(tx)) ? undefined : work(tx)));

    const due = await unlessPurging(async (tx) => (await dueFor(tx, task.id)) ?? passOn(tx, queue, task.id));
    if (!due) return;
    const [startedAt, clock] = [Date.now(), performance.now()];
    const answer = await send(due, signal);
    const { outcome, statusCode } = answer;
    const attempt = { startedAt, durationMs: Math.round(performance.now() - clock), outcome, statusCode };
    webhookAttempts.inc({ outcome });
    log.info(
      { webhookId: due.webhook.id, deliveryId: due.delivery.id, outcome, statusCode },
      'webhook called',
    );

    async function record(tx: Tx, { webhook, delivery }: Due): Promise<void> {
      await noteOnWebhook(tx, webhook, answer);
      await noteOnDelivery(tx, delivery.id, attempt);
      await passOn(tx, queue, task.id);
    }
    await outlast(() => unlessPurging((tx) => record(tx, due)), signal);
  };
}
