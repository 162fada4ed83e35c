import { randomUUID } from 'node:crypto';
import type { Updateable } from 'kysely';
import type { NewWebhook, Webhook, WebhookChange } from '../../schemas/generated/webhooks.js';
import { privateRangesOf, type Actor } from '../access/index.js';
import { distinct } from '../platform/collections.js';
import type { Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { newSecret } from './core/signature.js';
import { checkedUrl, isSlacks, shownUrl } from './core/url.js';
import { giveUp, idsOf, requeue, schedule } from './outbox.js';
import { changing, findWebhook, overlapEnd, type WebhookRow } from './queries.js';
import type { SecretStore } from './secrets.js';
import type { Dependencies } from './sender.js';

const MAX_WEBHOOKS = 20;
const USUAL_OVERLAP_SECONDS = 86_400;

interface WithSecret {
  webhook: Webhook;
  secret: string;
}

/** A workspace's webhooks. A secret leaves here only when it is made. */
/** A URL's path may be a secret, and an audit event can never be deleted. */
export const auditedAs = ({ id, url }: Webhook): { id: string; name: string } => ({
  id,
  name: new URL(url).origin,
});

export interface Endpoints {
  create(actor: Actor, request: NewWebhook): Promise<WithSecret>;
  list(actor: Actor): Promise<Webhook[]>;
  get(actor: Actor, id: string): Promise<Webhook>;
  update(actor: Actor, id: string, change: WebhookChange): Promise<Webhook>;
  rotate(actor: Actor, id: string, overlapSeconds?: number): Promise<WithSecret>;
  remove(actor: Actor, id: string): Promise<void>;
}

const present = (row: WebhookRow): Webhook => ({
  id: row.id,
  url: row.shown_url,
  events: row.events,
  format: row.format,
  isEnabled: !row.disabled_by,
  disabledBy: row.disabled_by ?? undefined,
  failingSince: row.failing_since?.getTime(),
  previousSecretExpiresAt: overlapEnd(row),
  createdBy: row.user_id,
  createdAt: row.created_at.getTime(),
});

const allOf = (tx: Tx): Promise<WebhookRow[]> =>
  tx.selectFrom('webhooks').selectAll().orderBy('created_at').orderBy('id').execute();

const save = (tx: Tx, id: string, columns: Updateable<Tables['webhooks']>): Promise<WebhookRow> =>
  tx.updateTable('webhooks').set(columns).where('id', '=', id).returningAll().executeTakeFirstOrThrow();

export function createEndpoints(dependencies: Dependencies, store: SecretStore): Endpoints {
  const { db, queue } = dependencies;
  const allowed = async (url: string): Promise<URL> => checkedUrl(url, await privateRangesOf(dependencies));

  /** What was known of the old receiver is forgotten, and what waited for it is due at once. */
  async function moveTo(tx: Tx, row: WebhookRow, url: URL): Promise<void> {
    await save(tx, row.id, {
      shown_url: shownUrl(url, row.format),
      sealed_secrets: store.seal(row, { ...store.open(row), url: url.href }),
      failing_since: null,
      paused_until: null,
    });
    await requeue(tx, idsOf(tx, row.id, 'pending'));
    await schedule(tx, queue, row);
  }

  return {
    async create(actor, request) {
      const url = await allowed(request.url);
      const format = request.format ?? (isSlacks(url) ? 'slack' : 'json');
      const place = {
        tenant_id: actor.tenantId,
        workspace_id: actor.workspaceId,
        id: `webhook-${randomUUID()}`,
      };
      const secret = newSecret();
      return changing(db, actor, async (tx) => {
        if ((await allOf(tx)).length >= MAX_WEBHOOKS)
          throw new CodedError(
            'too_many_webhooks',
            `A workspace may have ${MAX_WEBHOOKS} webhooks. Delete one.`,
          );
        const row = await tx
          .insertInto('webhooks')
          .values({
            ...place,
            user_id: actor.userId,
            shown_url: shownUrl(url, format),
            events: distinct(request.events),
            format,
            sealed_secrets: store.seal(place, { url: url.href, secret }),
          })
          .returningAll()
          .executeTakeFirstOrThrow();
        return { webhook: present(row), secret };
      });
    },

    list: async (actor) => (await db.scoped(actor, allOf)).map(present),

    get: async (actor, id) => present(await db.scoped(actor, (tx) => findWebhook(tx, id))),

    async update(actor, id, change) {
      const url = change.url === undefined ? undefined : await allowed(change.url);
      return changing(db, actor, async (tx) => {
        const row = await findWebhook(tx, id);
        const { events = row.events, isEnabled = !row.disabled_by } = change;
        if (!isEnabled) await giveUp(tx, id, 'webhook_disabled');
        if (url) await moveTo(tx, row, url);
        const disabled_by = isEnabled ? null : (row.disabled_by ?? 'user');
        return present(await save(tx, id, { events: distinct(events), disabled_by }));
      });
    },

    rotate: (actor, id, overlapSeconds = USUAL_OVERLAP_SECONDS) =>
      changing(db, actor, async (tx) => {
        const row = await findWebhook(tx, id);
        const { url, secret: previousSecret } = store.open(row);
        const secret = newSecret();
        const saved = await save(tx, id, {
          sealed_secrets: store.seal(row, { url, secret, previousSecret }),
          previous_secret_expires_at:
            overlapSeconds > 0 ? new Date(Date.now() + overlapSeconds * 1000) : null,
        });
        return { webhook: present(saved), secret };
      }),

    remove: (actor, id) =>
      changing(db, actor, async (tx) => {
        await findWebhook(tx, id);
        await tx.deleteFrom('webhooks').where('id', '=', id).execute();
      }),
  };
}
