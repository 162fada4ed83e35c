import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';

export const OPERATOR_KEY = 'the-operator-key-of-the-tests';
export const KEYS = '/api/auth/api-keys';
export const WORKSPACES = '/api/tenant/workspaces';

/** The body of a reply that must be a success. */
export async function succeed(reply) {
  const { status, body } = await reply;
  assert(status < 300, `${status} ${JSON.stringify(body)}`);
  return body;
}

export const operatorOf = (server, tenantId) =>
  server.as({ 'x-api-key': OPERATOR_KEY, 'x-tenant-id': tenantId });

/** A client with a new key, and nothing else. */
export async function withNewKey(server, creator, request = {}) {
  const { apiKey, token } = await succeed(creator.post(KEYS, request));
  return { ...server.as({ authorization: `Bearer ${token}` }), apiKey, token };
}

/** Past row-level security: for a test to see what is stored, or to let time pass. */
export const inDatabase = async (server, text) =>
  (await server.services.db.privileged((tx) => sql.raw(text).execute(tx))).rows;

export async function eventually(check) {
  for (let tries = 0; tries < 1200; tries++) {
    const value = await check();
    if (value) return value;
    await sleep(50);
  }
  assert.fail(`never came true: ${check}`);
}

/** Tombstones a tenant, lets the seven days pass, and returns the purge's job once it has ended. */
export async function purgeTenant(server, confirmTenantId) {
  const operator = operatorOf(server, confirmTenantId);
  await succeed(operator.post('/api/tenant/tombstone', { confirmTenantId }));
  await inDatabase(
    server,
    `UPDATE tombstones SET purge_after = now() - interval '1 second' WHERE tenant_id = '${confirmTenantId}'`,
  );
  const { jobId } = await succeed(operator.post('/api/tenant/purge', { confirmTenantId }));
  return eventually(async () => {
    const { job } = await succeed(operator.get(`/api/tenant/purge/${jobId}`));
    return job.status !== 'running' && job;
  });
}

/** A reply as its status and code. */
export async function refusal(reply) {
  const { status, body } = await reply;
  return `${status} ${body.code}`;
}

export const statusOf = async (reply) => (await reply).status;

export const countStatuses = (replies) =>
  replies.reduce((counts, { status }) => ({ ...counts, [status]: (counts[status] ?? 0) + 1 }), {});

export const setPolicy = (client, policies) =>
  succeed(client.patch(`${WORKSPACES}/default-workspace/policies`, policies));
