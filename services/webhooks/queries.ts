import { sql, type RawBuilder, type Selectable } from 'kysely';
import { asId, lockInWorkspace, type Database, type Scope, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';

export type WebhookRow = Selectable<Tables['webhooks']>;
export type DeliveryRow = Selectable<Tables['webhook_deliveries']>;

/** One lock for all of a workspace's webhooks and deliveries, so that no two events can take locks in opposite orders. */
export const lockWebhooks = (tx: Tx): Promise<void> => lockInWorkspace(tx, 'webhooks');

export const changing = <T>(db: Database, scope: Scope, work: (tx: Tx) => Promise<T>): Promise<T> =>
  db.scoped(scope, async (tx) => {
    await lockWebhooks(tx);
    return work(tx);
  });

/** By the database's clock, which all processes share. */
export const inSeconds = (seconds: number): RawBuilder<Date> =>
  sql`statement_timestamp() + make_interval(secs => ${seconds})`;

export async function findWebhook(tx: Tx, id: string): Promise<WebhookRow> {
  const row = await tx.selectFrom('webhooks').selectAll().where('id', '=', asId(id)).executeTakeFirst();
  if (row) return row;
  throw new CodedError('webhook_not_found', 'This workspace has no webhook with that id. List the webhooks.');
}

/** Until when it signs with its previous secret too, if it still does. */
export const overlapEnd = ({ previous_secret_expires_at: end }: WebhookRow): number | undefined =>
  end && end.getTime() > Date.now() ? end.getTime() : undefined;
