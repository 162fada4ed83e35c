import { ASYNC, BATCHES, fullyDrawnAfter } from '../support/runs.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import {
  countStatuses,
  eventually,
  inDatabase,
  operatorOf,
  purgeTenant,
  setPolicy,
  statusOf,
  succeed,
} from '../support/teams.js';
import { openViewer } from '../support/viewer.js';

const server = await teamServer();

t.test('quotas hold under concurrent requests', async (t) => {
  const operator = operatorOf(server, 'quotas');
  const content = fullyDrawnAfter(200);
  const size = content.length;
  await setPolicy(operator, { quotaPolicy: { maxTraceBytes: size - 1 } });
  t.hasStrict(await operator.tryUpload(content), {
    status: 413,
    body: {
      code: 'TRACE_SIZE_QUOTA_EXCEEDED',
      status: 'quota_exceeded',
      details: { requestedBytes: size, limitBytes: size - 1 },
    },
  });

  await setPolicy(operator, { quotaPolicy: { maxWorkspaceTraceBytes: 3 * size, monthlyRunLimit: 4 } });
  const uploads = await Promise.all(Array.from({ length: 8 }, () => operator.tryUpload(content)));
  t.strictSame(countStatuses(uploads), { 200: 3, 409: 5 });
  t.strictSame(uploads.find(({ status }) => status === 409).body.details, {
    requestedBytes: size,
    limitBytes: 3 * size,
    currentBytes: 3 * size,
  });

  const traceIds = [uploads.find(({ status }) => status === 200).body.trace.id];
  const start = (headers) =>
    operator.post(
      BATCHES,
      { skillId: 'startup_analysis', traceIds },
      { headers: { ...ASYNC.headers, ...headers } },
    );
  await start({ 'idempotency-key': 'first' });
  const runs = await Promise.all(Array.from({ length: 8 }, () => start()));
  t.strictSame(countStatuses(runs), { 202: 3, 402: 5 });
  t.equal(await statusOf(start({ 'idempotency-key': 'first' })), 202, 'a repeated request is no new run');
  await eventually(
    async () => (await inDatabase(server, 'SELECT FROM runs WHERE completed_at IS NULL')).length === 0,
  );

  // The month turns, and one run never ends.
  await inDatabase(server, `UPDATE workspaces SET counted_month = counted_month - interval '1 month'`);
  await inDatabase(
    server,
    `UPDATE runs SET completed_at = NULL, status = 'running' WHERE idempotency_key = 'first'`,
  );
  await setPolicy(operator, { quotaPolicy: { monthlyRunLimit: 4, maxConcurrentRuns: 1 } });
  const busy = await start();
  t.hasStrict(busy, {
    status: 429,
    body: { status: 'pending', details: { activeRuns: 1, limitRuns: 1, queuePosition: 1 } },
  });
  t.match(busy.headers.get('retry-after'), /^\d+$/);
  const inUse = await operator.delete(`/api/traces/${traceIds[0]}`);
  t.hasStrict(inUse, { status: 409, body: { activeRuns: [{ status: 'running' }] } });

  const { leaseId } = await openViewer(operator, traceIds[0], {});
  const blocked = await purgeTenant(server, 'quotas');
  t.hasStrict(blocked, {
    status: 'blocked',
    blockers: [...inUse.body.activeRuns, { workspaceId: 'default-workspace', leaseId }],
  });
  await succeed(operator.post(`/api/tp/${leaseId}/drain`, {}));
  await succeed(operator.post(`${BATCHES}/${blocked.blockers[0].runId}/cancel`));
  await succeed(operator.delete('/api/tenant/tombstone'));
  t.equal(await statusOf(start()), 202);
});
