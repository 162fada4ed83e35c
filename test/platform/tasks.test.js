import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { loadConfig } from '../../dist/services/platform/config.js';
import { openDatabase } from '../../dist/services/platform/db/database.js';
import { startQueue } from '../../dist/services/platform/queue.js';
import { emptyStores } from '../support/stores.js';
import t from '../support/tap.js';
import { eventually } from '../support/teams.js';

const failures = [];
const log = { ...console, error: ({ err }) => failures.push(err.message) };
const stores = await emptyStores();
const db = await openDatabase(loadConfig(stores.settings), log);
let queue = await startQueue(db, log);
t.teardown(async () => {
  await queue.close();
  await db.close();
  await stores.remove();
});

const taskOf = (id, tenantId = 'a') => ({ tenantId, workspaceId: 'shop', id });
const defer = (task, delaySeconds, then) =>
  db.scoped(task, (tx) => queue.defer(tx, 'alerts', task, delaySeconds).then(() => then?.(tx)));
const begun = [];
const handlers = {};
const timesBegun = (id) => begun.filter((each) => each.id === id).length;
const handle = () =>
  queue.handle('alerts', async (task, signal) => {
    begun.push(task);
    await handlers[task.id]?.(signal);
  });
await handle();

t.test('a task runs if its transaction commits, after its delay, and again if it throws', async (t) => {
  await t.rejects(
    defer(taskOf('undone'), 0, (tx) => sql`SELECT FROM pgboss.job`.execute(tx)),
    /permission denied/,
  );
  let waitedMs;
  const deferredAt = Date.now();
  handlers.later = () => (waitedMs = Date.now() - deferredAt);
  handlers.flaky = () => timesBegun('flaky') === 1 && Promise.reject(new Error('once'));
  await defer(taskOf('later'), 1);
  await defer({ ...taskOf('flaky'), userId: 'not stored' });
  await eventually(() => waitedMs && timesBegun('flaky') === 2);
  t.strictSame(
    begun.splice(0).sort((a, b) => a.id.localeCompare(b.id)),
    ['flaky', 'flaky', 'later'].map((id) => taskOf(id)),
  );
  t.ok(waitedMs >= 1000);
  t.strictSame(failures.splice(0), ['once']);
});

t.test("a tenant's tasks wait for each other, and not another's; a shutdown hands them on", async (t) => {
  handlers.long = (signal) => once(signal, 'abort').then(() => signal.throwIfAborted());
  for (const task of [taskOf('long'), taskOf('behind'), taskOf('other', 'b')]) await defer(task);
  await eventually(() => timesBegun('other'));
  await sleep(100);
  t.strictSame(
    begun.map(({ id }) => id),
    ['long', 'other'],
  );

  await queue.close();
  delete handlers.long;
  queue = await startQueue(db, log);
  await handle();
  await eventually(() => timesBegun('long') === 2 && timesBegun('behind') === 1);
  t.strictSame(failures, []);
});
