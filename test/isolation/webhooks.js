import { startReceiver, WEBHOOKS } from '../support/receiver.js';
import { admin } from '../support/rows.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export const settings = { SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: '127.0.0.1' };

const TOKEN = 'what-lets-one-post';

export default async function rows({ t, owner, secrets }) {
  const receiver = await startReceiver(t);
  const events = ['batch.completed'];
  async function create() {
    const request = { url: `${receiver.url}/${SECRET}/${TOKEN}`, events };
    const { webhook, secret } = await succeed(owner.post(WEBHOOKS, request));
    secrets.push(secret, TOKEN);
    return { id: webhook.id };
  }
  const { id } = await create();
  const { delivery } = await succeed(owner.post(`${WEBHOOKS}/${id}/test`));
  /** A workspace may have only a few. */
  async function undo() {
    const { webhooks } = await succeed(owner.get(WEBHOOKS));
    for (const other of webhooks.slice(1)) await succeed(owner.delete(`${WEBHOOKS}/${other.id}`));
  }

  const onWebhook = { ...admin, names: true, params: { id } };
  const onDelivery = { ...onWebhook, params: { id, deliveryId: delivery.id } };
  const onFresh = { ...onWebhook, fresh: async () => ({ params: await create() }) };
  return {
    createWebhook: { ...admin, json: { url: receiver.url, events }, undo },
    listWebhooks: admin,
    getWebhook: onWebhook,
    updateWebhook: { ...onFresh, json: { events: ['alert.fixed'] } },
    deleteWebhook: onFresh,
    rotateWebhookSecret: { ...onWebhook, json: {} },
    testWebhook: onWebhook,
    resendFailedDeliveries: { ...onWebhook, json: {} },
    listDeliveries: onWebhook,
    getDelivery: onDelivery,
    resendDelivery: onDelivery,
  };
}
