import { sql } from 'kysely';
import type { WebhookEventType } from '../../schemas/generated/webhooks.js';
import type { Scope, Tx } from '../platform/db/database.js';
import type { WebhookEvent } from './core/payload.js';
import { createDeliveries, type Deliveries } from './deliveries.js';
import { createEndpoints, type Endpoints } from './endpoints.js';
import { enqueue, passOn } from './outbox.js';
import { forgetOldDeliveries, overdueTasks } from './privileged.js';
import { changing, lockWebhooks, type WebhookRow } from './queries.js';
import { createSecretStore } from './secrets.js';
import { createSender, type Dependencies } from './sender.js';

export interface Webhooks {
  endpoints: Endpoints;
  deliveries: Deliveries;
  /**
   * Queues a delivery to each of the workspace's webhooks that wants the event, if `tx` commits. That takes a lock, so
   * take any others first.
   */
  publish(tx: Tx, scope: Scope, event: WebhookEvent): Promise<void>;
  /** For an event that is costly to describe. */
  isWanted(tx: Tx, scope: Scope, type: WebhookEventType): Promise<boolean>;
  /** Has this process make attempts. */
  startSending(): Promise<void>;
  /** Their part of upkeep. */
  tidy(): Promise<void>;
}

const wanting = (tx: Tx, { tenantId, workspaceId }: Scope, type: WebhookEventType): Promise<WebhookRow[]> =>
  tx
    .selectFrom('webhooks')
    .selectAll()
    .where((row) => row.and({ tenant_id: tenantId, workspace_id: workspaceId }))
    .where('disabled_by', 'is', null)
    .where(sql<boolean>`${type} = ANY (events)`)
    .execute();

const isWanted: Webhooks['isWanted'] = async (tx, scope, type) => (await wanting(tx, scope, type)).length > 0;

export function createWebhooks(dependencies: Dependencies): Webhooks {
  const { config, db, queue } = dependencies;
  const store = createSecretStore(config);

  return {
    endpoints: createEndpoints(dependencies, store),
    deliveries: createDeliveries(dependencies),
    isWanted,

    async publish(tx, scope, event) {
      if (!(await isWanted(tx, scope, event.type))) return;
      await lockWebhooks(tx);
      for (const webhook of await wanting(tx, scope, event.type)) await enqueue(tx, queue, webhook, event);
    },

    startSending: () => queue.handle('webhooks', createSender(dependencies, store)),

    async tidy() {
      for (const task of await overdueTasks(db)) await changing(db, task, (tx) => passOn(tx, queue, task.id));
      await forgetOldDeliveries(db);
    },
  };
}
