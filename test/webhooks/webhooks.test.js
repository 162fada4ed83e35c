import { checkAgainstSchema } from '../support/contract.js';
import { answering, hanging, startReceiver, verified, WEBHOOKS } from '../support/receiver.js';
import { BATCHES, fullyDrawnAfter, runBatch, uploadAll } from '../support/runs.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import {
  eventually,
  inDatabase,
  operatorOf,
  purgeTenant,
  refusal,
  setPolicy,
  succeed,
} from '../support/teams.js';

const server = await teamServer();
const { db, webhooks } = server.services;
const scopeOf = (tenantId) => ({ tenantId, workspaceId: 'default-workspace' });

const decided = (id, summary = 'Slower.') => ({
  type: 'gate.decided',
  data: { gate: { id, verdict: 'fail', summary, url: `/gates/${id}` } },
  message: { title: 'The gate failed', lines: [summary], url: `/gates/${id}` },
});
const publish = (tenantId, ...events) =>
  db.scoped(scopeOf(tenantId), async (tx) => {
    for (const event of events) await webhooks.publish(tx, scopeOf(tenantId), event);
  });
const gateIdsOf = (requests) => requests.map(({ body }) => JSON.parse(body).data.gate.id);

/** A tenant's webhook, and its receiver. */
async function hook(t, tenantId, { answer, tail = '', ...fields } = {}) {
  const client = operatorOf(server, tenantId);
  const receiver = await startReceiver(t, answer);
  const request = { url: receiver.url + tail, events: ['gate.decided'], ...fields };
  const { webhook, secret } = await succeed(client.post(WEBHOOKS, request));
  const path = `${WEBHOOKS}/${webhook.id}`;
  // Its retries must not outlast its receiver.
  t.teardown(() => inDatabase(server, `DELETE FROM webhooks WHERE id = '${webhook.id}'`));
  const log = async (query = '') => (await succeed(client.get(`${path}/deliveries?${query}`))).deliveries;
  return {
    client,
    receiver,
    webhook,
    secret,
    path,
    log,
    read: async () => (await succeed(client.get(path))).webhook,
    /** The newest delivery, once it has had so many attempts. */
    attempted: (count) =>
      eventually(async () => (await log()).slice(0, 1).find(({ attempts }) => attempts.length >= count)),
    /** Rows as time would have left them. */
    seed: (count, status, age = '1 day') =>
      inDatabase(
        server,
        `INSERT INTO webhook_deliveries (tenant_id, workspace_id, id, webhook_id, type, body, status, created_at, due_at)
         SELECT '${tenantId}', 'default-workspace', gen_random_uuid(), '${webhook.id}', 'seed.' || place, '{}', '${status}',
                now() - interval '${age}' + place * interval '1 second', now() + interval '1 day'
         FROM generate_series(1, ${count}) AS place`,
      ),
    counts: async () =>
      Object.fromEntries(
        (
          await inDatabase(
            server,
            `SELECT status, count(*) FROM webhook_deliveries WHERE webhook_id = '${webhook.id}' GROUP BY 1`,
          )
        ).map(({ status, count }) => [status, count]),
      ),
  };
}

t.test('events arrive signed, in order, and only where they are wanted', async (t) => {
  const { receiver, secret, client, path, log, attempted } = await hook(t, 'signed', { tail: '/in?token=a' });
  const others = [await hook(t, 'signed', { events: ['alert.fixed'] }), await hook(t, 'unsigned')];
  const undone = db.scoped(scopeOf('signed'), async (tx) => {
    await webhooks.publish(tx, scopeOf('signed'), decided('undone'));
    throw new Error('rolled back');
  });
  await t.rejects(undone, /rolled back/);
  const events = ['a', 'b', 'c'].map((id) => decided(id, '启动 \0 \ud800'));
  await publish('signed', ...events);

  const requests = await receiver.received(3);
  t.strictSame(
    requests.map((request) => verified(secret, request).data),
    events.map(({ data }) => data),
  );
  t.hasStrict(requests[0], {
    method: 'POST',
    path: '/in?token=a',
    headers: { 'content-type': 'application/json' },
  });
  checkAgainstSchema('WebhookPayload', JSON.parse(requests[0].body));
  t.throws(() => verified(others[0].secret, requests[0]), /No matching signature/);
  for (const other of others) t.strictSame(await other.log(), []);

  t.hasStrict(await attempted(1), {
    status: 'delivered',
    attempts: [{ outcome: 'delivered', statusCode: 204 }],
  });
  const ids = requests.map(({ headers }) => headers['webhook-id']).reverse();
  const first = await succeed(client.get(`${path}/deliveries?limit=2`));
  t.strictSame(
    [...first.deliveries, ...(await log(`cursor=${first.nextCursor}`))].map(({ id }) => id),
    ids,
  );
  t.equal((await succeed(client.get(`${path}/deliveries/${ids[2]}`))).delivery.body, requests[0].body);
  t.equal(await refusal(client.get(`${others[0].path}/deliveries/${ids[2]}`)), '404 delivery_not_found');
});

t.test('a failed attempt is repeated with the same id, and no sooner than the receiver asks', async (t) => {
  const { receiver, secret, read, attempted, log } = await hook(t, 'retried', {
    answer: answering(429, { 'retry-after': '7', 'x-private': 'private words' }, 'private words'),
  });
  await publish('retried', decided('a'));
  const failed = await attempted(1);
  t.hasStrict(failed, { status: 'pending', attempts: [{ outcome: 'rejected', statusCode: 429 }] });
  t.notMatch(JSON.stringify(failed), /private words/);
  t.ok(failed.nextAttemptAt >= receiver.requests[0].at + 7000);
  t.ok((await read()).failingSince);

  receiver.answer = answering(200);
  await publish('retried', decided('b'));
  const [first, next, again] = await receiver.received(3);
  t.strictSame(gateIdsOf(receiver.requests), ['a', 'b', 'a']);
  t.ok(next.at >= first.at + 6900, 'other events wait too');
  t.strictSame([again.headers['webhook-id'], again.body], [failed.id, first.body]);
  t.ok(Number(again.headers['webhook-timestamp']) > Number(first.headers['webhook-timestamp']));
  t.equal(verified(secret, again).type, 'gate.decided');
  await eventually(async () => (await log('status=delivered')).length === 2);
  t.equal((await read()).failingSince, undefined);
});

t.test('a delivery that runs out of retries stays in the log, and can be sent again', async (t) => {
  const { receiver, client, path, attempted } = await hook(t, 'exhausted', { answer: answering(500) });
  await publish('exhausted', decided('a'));
  const { id } = await attempted(1);
  // A day passes, in which the queue loses its task.
  await inDatabase(server, `DELETE FROM pgboss.job WHERE data ->> 'tenantId' = 'exhausted'`);
  await inDatabase(server, `UPDATE webhook_deliveries SET retries = 10, due_at = now() WHERE id = '${id}'`);
  await inDatabase(
    server,
    `UPDATE webhooks SET task_due_at = now() - interval '1 day' WHERE tenant_id = 'exhausted'`,
  );
  await server.services.queue.askForUpkeep();
  t.hasStrict(await attempted(2), { status: 'failed', failure: 'out_of_retries' });

  await succeed(client.post(`${path}/deliveries/${id}/resend`));
  t.equal((await attempted(3)).status, 'pending', 'its retries begin anew');
  const mended = await startReceiver(t);
  await succeed(client.patch(path, { url: mended.url }));
  t.equal((await attempted(4)).status, 'delivered');
  t.strictSame(
    [...receiver.requests, ...mended.requests].map(({ headers }) => headers['webhook-id']),
    Array(4).fill(id),
  );
});

t.test('410 disables a webhook, until a person enables it', async (t) => {
  const { receiver, client, path, read, log } = await hook(t, 'gone', { answer: answering(410) });
  await publish('gone', decided('a'), decided('b'));
  t.hasStrict(await eventually(async () => (await read()).disabledBy && read()), {
    isEnabled: false,
    disabledBy: 'receiver',
  });
  await publish('gone', decided('unwanted'));
  t.strictSame(
    (await log()).map(({ failure, attempts }) => [failure, attempts.length]),
    [
      ['webhook_disabled', 0],
      ['webhook_disabled', 1],
    ],
  );
  for (const action of ['test', 'resend'])
    t.equal(await refusal(client.post(`${path}/${action}`)), '409 webhook_disabled');

  receiver.answer = answering(200);
  await succeed(client.patch(path, { isEnabled: true }));
  t.equal((await succeed(client.post(`${path}/resend`, { since: Date.now() + 60_000 }))).count, 0);
  t.equal((await succeed(client.post(`${path}/resend`))).count, 2);
  t.strictSame(gateIdsOf(await receiver.received(3)), ['a', 'a', 'b']);
  t.equal((await succeed(client.patch(path, { isEnabled: false }))).webhook.disabledBy, 'user');
});

t.test('after a rotation both secrets verify, until the overlap ends', async (t) => {
  const { receiver, client, path, secret, webhook } = await hook(t, 'rotated');
  async function rotate(request) {
    const rotated = await succeed(client.post(`${path}/rotate-secret`, request));
    const count = receiver.requests.length;
    await succeed(client.post(`${path}/test`));
    return [rotated.secret, (await receiver.received(count + 1))[count]];
  }
  const [second, during] = await rotate({});
  for (const each of [secret, second])
    t.hasStrict(verified(each, during), { type: 'webhook.test', data: { webhook: { id: webhook.id } } });
  checkAgainstSchema('WebhookPayload', JSON.parse(during.body));
  const [third, after] = await rotate({ overlapSeconds: 0 });
  t.ok(verified(third, after));
  for (const each of [secret, second]) t.throws(() => verified(each, after), /No matching signature/);
});

t.test("Slack's URL is a secret, and neither secret is stored or shown", async (t) => {
  const tail = '/services/T1/B2/what-lets-one-post';
  const { receiver, client, path, secret, webhook, attempted } = await hook(t, 'slack', {
    format: 'slack',
    tail,
  });
  await publish('slack', decided('a', '<!channel>'));
  const [request] = await receiver.received(1);
  checkAgainstSchema('WebhookPayload', verified(secret, request));
  t.strictSame([request.path, JSON.parse(request.body).blocks[1].text.text], [tail, '&lt;!channel&gt;']);
  t.equal(webhook.url, `${receiver.url}/****`);
  t.equal(await refusal(client.patch(path, { url: webhook.url })), '400 invalid_request');

  const { bundle } = await attempted(1).then(() => succeed(client.get('/api/export/tenant')));
  t.hasStrict(bundle.webhooks, {
    endpoints: [{ id: webhook.id, origin: receiver.url }],
    deliveries: [{ body: request.body }],
  });
  t.hasStrict(bundle.auditEvents.find(({ action }) => action === 'createWebhook').details, {
    id: webhook.id,
    name: receiver.url,
  });
  const stored = await inDatabase(server, 'SELECT * FROM webhooks');
  const everything = JSON.stringify([bundle, stored, await succeed(client.get(WEBHOOKS))]);
  for (const each of ['what-lets-one-post', secret.slice('whsec_'.length)])
    t.notOk(everything.includes(each));

  const copy = await hook(t, 'slack-thief');
  const { sealed_secrets } = stored.find(({ id }) => id === webhook.id);
  await inDatabase(
    server,
    `UPDATE webhooks SET sealed_secrets = '${sealed_secrets}' WHERE id = '${copy.webhook.id}'`,
  );
  await succeed(copy.client.post(`${copy.path}/test`));
  t.equal(
    (await copy.attempted(1)).attempts[0].outcome,
    'secret_unreadable',
    'they open only in their own row',
  );
  t.equal(await refusal(copy.client.post(`${copy.path}/rotate-secret`)), '409 webhook_secret_unreadable');
});

t.test("receivers that hang hold up no other tenant's, and a workspace has 20 at most", async (t) => {
  const { receiver, client } = await hook(t, 'hung', { answer: hanging });
  const healthy = await hook(t, 'hung');
  await publish('hung', decided('a'), decided('b'), decided('c'));
  await healthy.receiver.received(3);
  t.strictSame(gateIdsOf(await receiver.received(1)), ['a'], 'one webhook takes one worker');

  const request = { url: receiver.url, events: ['gate.decided'] };
  const replies = await Promise.all(Array.from({ length: 19 }, () => client.post(WEBHOOKS, request)));
  t.strictSame(
    replies.flatMap(({ body }) => body.code ?? []),
    ['too_many_webhooks'],
  );
  await publish('hung', decided('d'));
  await receiver.received(8);
  const other = await hook(t, 'unaffected');
  await publish('unaffected', decided('e'));
  await other.attempted(1);
  const attempts = await inDatabase(
    server,
    `SELECT FROM webhook_deliveries WHERE tenant_id = 'hung' AND attempts::text ~ 'timeout'`,
  );
  t.strictSame(attempts, [], 'it did not wait for them to time out');
  t.ok(receiver.requests.length < 19, 'nor may one tenant have all the workers');
  await inDatabase(server, `DELETE FROM webhooks WHERE tenant_id = 'hung'`);
});

t.test('the backlog and the log are bounded', async (t) => {
  const { client, path, seed, counts, log, attempted } = await hook(t, 'bounded');
  for (const status of ['pending', 'delivered']) await seed(1000, status);
  await seed(1000, 'failed', '2 days');
  for (const action of ['test', 'resend'])
    t.equal(await refusal(client.post(`${path}/${action}`)), '429 webhook_backlog_full');

  await publish('bounded', decided('a'));
  t.equal((await attempted(1)).status, 'delivered');
  t.strictSame(await counts(), { pending: 999, delivered: 1000, failed: 1000 });
  t.hasStrict(
    (await log('status=failed'))[0],
    { type: 'seed.1', failure: 'backlog_full' },
    'the oldest gives way',
  );
  t.equal((await succeed(client.post(`${path}/resend`))).count, 1);
});

t.test('the log forgets after 30 days, or as the retention policy says', async (t) => {
  const { client, seed, counts } = await hook(t, 'forgetful');
  for (const status of ['pending', 'delivered', 'failed'])
    for (const age of ['31 days', '29 days', '1 day']) await seed(1, status, age);
  await webhooks.tidy();
  t.strictSame(await counts(), { pending: 3, delivered: 2, failed: 2 });
  await setPolicy(client, { retentionPolicy: { reportRetentionDays: 7 } });
  await eventually(async () => (await counts()).failed === 1);
  t.strictSame(await counts(), { pending: 3, delivered: 1, failed: 1 });
});

t.test('an attempt during which its webhook is deleted, or a purge begins, leaves no task', async (t) => {
  const held = [];
  const [deleted, purged] = [await hook(t, 'deleted'), await hook(t, 'purged')];
  for (const { receiver, client, path } of [deleted, purged]) {
    receiver.answer = (response) => held.push(response);
    await succeed(client.post(`${path}/test`));
    await receiver.received(1);
  }
  await succeed(deleted.client.delete(deleted.path));
  t.equal(await refusal(deleted.client.get(deleted.path)), '404 webhook_not_found');
  await succeed(purged.client.post('/api/tenant/tombstone', { confirmTenantId: 'purged' }));
  const setStatus = (status) =>
    inDatabase(server, `UPDATE tombstones SET status = '${status}' WHERE tenant_id = 'purged'`);
  await setStatus('purging');

  held.forEach(answering(500));
  const tasks = () =>
    inDatabase(
      server,
      `SELECT state FROM pgboss.job WHERE name = 'webhooks' AND group_id IN ('deleted', 'purged')`,
    );
  await eventually(async () => (await tasks()).every(({ state }) => state !== 'active'));
  t.strictSame(await tasks(), Array(2).fill({ state: 'completed' }));
  t.strictSame(await deleted.counts(), {});
  await setStatus('tombstoned');
  t.hasStrict((await purgeTenant(server, 'purged')).proof.deletedCounts, {
    webhooks: 1,
    webhook_deliveries: 1,
  });
});

t.test('a batch is announced once, however it ends', async (t) => {
  const { receiver, client, secret, log } = await hook(t, 'batched', { events: ['batch.completed'] });
  const traceIds = await uploadAll(client, [fullyDrawnAfter(200), fullyDrawnAfter(260)]);
  const batch = await runBatch(client, traceIds);
  t.equal((await log()).length, 1, 'by the time that it has ended');
  await succeed(client.post(`${BATCHES}/${batch.id}/cancel`));

  /** A batch in that state, with no job to race against. */
  async function unfinished(id, input) {
    await inDatabase(
      server,
      `INSERT INTO runs (tenant_id, workspace_id, id, user_id, kind, status, input)
       VALUES ('batched', 'default-workspace', '${id}', 'somebody', 'batch', 'queued', '${JSON.stringify(input)}')`,
    );
    return id;
  }
  const cancelled = await unfinished(`batch-${crypto.randomUUID()}`, batch.input);
  await Promise.all([1, 2].map(() => succeed(client.post(`${BATCHES}/${cancelled}/cancel`))));
  const runId = await unfinished(`batch-${crypto.randomUUID()}`, {
    ...batch.input,
    skillId: 'deleted_since',
  });
  await db.scoped(scopeOf('batched'), (tx) =>
    server.services.queue.enqueue(tx, { ...scopeOf('batched'), runId }, 'background'),
  );

  const payloads = (await receiver.received(3)).map((request) => verified(secret, request));
  for (const payload of payloads) checkAgainstSchema('WebhookPayload', payload);
  t.match(
    payloads.map(({ data }) => data.batch),
    [
      {
        id: batch.id,
        status: 'completed',
        traceCount: 2,
        completedCount: 2,
        failedCount: 0,
        summary: /over 2 traces/,
        url: `/w/default-workspace/batches/${batch.id}`,
      },
      { id: cancelled, status: 'cancelled', completedCount: 0 },
      { id: runId, status: 'failed', error: { code: 'skill_not_found' } },
    ],
  );
  t.equal((await log()).length, 3);
});
