import { answering, hanging, startReceiver, verified, WEBHOOKS } from '../support/receiver.js';
import { serverStarter } from '../support/server.js';
import t from '../support/tap.js';
import { eventually, refusal, succeed, withNewKey } from '../support/teams.js';

const TOKEN = 'what-lets-one-post';
const start = await serverStarter(t);
const [busy, down] = [await startReceiver(t, hanging), await startReceiver(t)];
const events = ['alert.opened'];
let server;

const sendTest = async (client, { id }) =>
  `${WEBHOOKS}/${id}/deliveries/${(await succeed(client.post(`${WEBHOOKS}/${id}/test`))).delivery.id}`;
const onceIt = (client, path, check) =>
  eventually(async () => [(await succeed(client.get(path))).delivery].find(check));

t.test('killing the server, or the receiver being down, loses no delivery', async (t) => {
  const first = await start({ SMARTPERFETTO_LOG_LEVEL: 'debug' });
  const create = ({ url }) =>
    succeed(first.post(WEBHOOKS, { url: `${url}/${TOKEN}`, events, format: 'slack' }));
  const [toBusy, toDown] = [await create(busy), await create(down)];
  down.stop();
  const [inFlight, behindIt] = [await sendTest(first, toBusy.webhook), await sendTest(first, toBusy.webhook)];
  const waiting = await sendTest(first, toDown.webhook);
  await busy.received(1);
  await onceIt(first, waiting, ({ attempts }) => attempts.length > 0);
  await first.stop('SIGKILL');
  t.hasStrict(
    first.logs.find(({ msg }) => msg === 'webhook called'),
    { outcome: 'unreachable' },
  );
  t.notMatch(JSON.stringify(first.logs), new RegExp(`${TOKEN}|whsec_`));

  busy.answer = answering(200);
  await down.restart();
  server = await start.here();
  await Promise.all([busy.received(3), down.received(1)]);
  const ids = [];
  for (const path of [inFlight, behindIt, waiting])
    ids.push((await onceIt(server, path, ({ status }) => status === 'delivered')).id);
  t.strictSame(
    [...busy.requests, ...down.requests].map(({ headers }) => headers['webhook-id']),
    [ids[0], ...ids],
  );
  t.ok(verified(toBusy.secret, busy.requests[1]));
  t.ok(verified(toDown.secret, down.requests[0]));
});

t.test('in team mode a private address is refused, even one that was stored before', async (t) => {
  const client = await withNewKey(server, server, { scopes: '*' });
  const [webhook] = (await succeed(client.get(WEBHOOKS))).webhooks;
  t.equal(await refusal(client.post(WEBHOOKS, { url: busy.url, events })), '400 webhook_address_refused');
  t.equal(
    await refusal(client.patch(`${WEBHOOKS}/${webhook.id}`, { url: down.url })),
    '400 webhook_address_refused',
  );
  const { attempts } = await onceIt(
    client,
    await sendTest(client, webhook),
    (delivery) => delivery.attempts[0],
  );
  t.match(attempts[0], { outcome: 'address_refused', error: /PRIVATE_ADDRESSES/ });
  t.equal(busy.requests.length, 3);
});
