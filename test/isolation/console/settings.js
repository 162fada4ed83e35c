import { startMockModel } from '../../support/model.js';
import { startReceiver, WEBHOOKS } from '../../support/receiver.js';
import { admin, viewer } from '../../support/rows.js';
import { KEYS, succeed, WORKSPACES } from '../../support/teams.js';
import { SECRET } from '../../support/world.js';

const HOME = `${WORKSPACES}/default-workspace`;
const PROVIDERS = '/api/workspaces/default-workspace/providers';

const naming = (params, form) => ({ ...admin, names: true, params, form });
const onFresh = (create, form) => ({ ...naming({}, form), fresh: async () => ({ params: await create() }) });

function workspaceRows({ owner }) {
  const undo = () => succeed(owner.patch(HOME, { name: SECRET, quotaPolicy: null, retentionPolicy: null }));
  const many = '1000000';
  return {
    'GET ~/settings': { ...viewer, expected: { weakerRole: 'saw none of it' } },
    'GET ~/settings/workspace': admin,
    'POST ~/settings/workspace/name': { ...admin, form: { name: 'Renamed' }, undo },
    'POST ~/settings/workspace/quotas': {
      ...admin,
      form: { maxTraceBytes: many, monthlyRunLimit: many },
      undo,
    },
    'POST ~/settings/workspace/retention': { ...admin, form: { traceRetentionDays: '36500' }, undo },
    'GET ~/settings/audit': {
      ...admin,
      query: { category: 'grant', userId: 'guest', cursor: '', in: 'all' },
    },
  };
}

function accessRows({ owner }) {
  async function newMember(id) {
    await succeed(owner.put(`${HOME}/members/${id}`, {}));
    return { id };
  }
  const newKey = async () => ({ id: (await succeed(owner.post(KEYS, { name: SECRET }))).apiKey.id });
  return {
    'GET ~/settings/members': { ...admin, query: { page: '1' } },
    // People belong to the tenant, so any of its workspaces can add one.
    'POST ~/settings/members': {
      ...admin,
      fresh: async () => ({ form: { person: (await newMember('visitor')).id, role: 'viewer' } }),
      expected: { otherTenant: 404 },
    },
    'POST ~/settings/members/:id': { ...admin, params: { id: 'newcomer' }, form: { role: 'viewer' } },
    'POST ~/settings/members/:id/remove': onFresh(() => newMember('leaver')),
    'GET ~/settings/keys': { ...admin, query: { show: 'ended', page: '1' } },
    'POST ~/settings/keys': {
      ...admin,
      form: { name: 'CI', rights: 'ci', scopes: 'audit:read', days: '30', owner: 'nobody' },
    },
    'POST ~/settings/keys/:id/revoke': onFresh(newKey),
  };
}

async function webhookRows({ t, owner }) {
  const { url } = await startReceiver(t);
  const events = 'alert.fixed';
  const create = async () => ({
    id: (await succeed(owner.post(WEBHOOKS, { url: `${url}/${SECRET}`, events: [events] }))).webhook.id,
  });
  const { id } = await create();
  const { delivery } = await succeed(owner.post(`${WEBHOOKS}/${id}/test`));
  const onDelivery = naming({ id, deliveryId: delivery.id });
  const undo = () => succeed(owner.patch(`${WEBHOOKS}/${id}`, { url: `${url}/${SECRET}`, isEnabled: true }));
  return {
    'GET ~/settings/webhooks': admin,
    'POST ~/settings/webhooks': { ...admin, form: { url, events, format: 'slack' } },
    'GET ~/settings/webhooks/:id': { ...naming({ id }), query: { status: 'delivered', cursor: '' } },
    'POST ~/settings/webhooks/:id': { ...naming({ id }, { url, events }), undo },
    'POST ~/settings/webhooks/:id/switch': { ...naming({ id }, { to: 'off' }), undo },
    'POST ~/settings/webhooks/:id/rotate': naming({ id }),
    'POST ~/settings/webhooks/:id/test': naming({ id }),
    'POST ~/settings/webhooks/:id/resend': naming({ id }),
    'POST ~/settings/webhooks/:id/delete': onFresh(create),
    'GET ~/settings/webhooks/:id/deliveries/:deliveryId': onDelivery,
    'POST ~/settings/webhooks/:id/deliveries/:deliveryId/resend': onDelivery,
  };
}

async function providerRows({ t, owner }) {
  const model = await startMockModel(t);
  model.script(() => 'No tool for me.');
  const create = async () => ({
    id: (await succeed(owner.post(PROVIDERS, { ...model.profile(), name: SECRET }))).provider.id,
  });
  const form = { name: 'Mock', baseUrl: model.url, key: 'any-key', primary: 'large', light: 'small' };
  const undo = () => succeed(owner.post(`${PROVIDERS}/deactivate`));
  return {
    'GET ~/settings/providers': admin,
    'GET ~/settings/providers/new': { ...admin, query: { from: 'like_anthropic' } },
    'POST ~/settings/providers': { ...admin, form: { ...form, from: 'like_anthropic' } },
    'GET ~/settings/providers/:id': onFresh(create),
    'POST ~/settings/providers/:id': onFresh(create, form),
    'POST ~/settings/providers/:id/test': onFresh(create),
    'POST ~/settings/providers/:id/activate': { ...onFresh(create), undo },
    'POST ~/settings/providers/deactivate': admin,
    'POST ~/settings/providers/:id/delete': onFresh(create),
  };
}

export default async (world) => ({
  ...workspaceRows(world),
  ...accessRows(world),
  ...(await webhookRows(world)),
  ...(await providerRows(world)),
});
