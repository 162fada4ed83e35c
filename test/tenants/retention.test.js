import { againstMain, launchesAround, traceCount, traced } from '../support/builds.js';
import { uploadBuild } from '../support/gates.js';
import { WORKSPACE } from '../support/runs.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, inDatabase, operatorOf, setPolicy, succeed } from '../support/teams.js';

const server = await teamServer();

t.test("retention takes a branch's traces, and leaves its level and trend", async (t) => {
  const client = operatorOf(server, 'history');
  const good = await uploadBuild(client, traced(200), { branch: 'main' });
  await uploadBuild(client, launchesAround(200), { branch: 'busy' });
  await inDatabase(
    server,
    `INSERT INTO builds (tenant_id, workspace_id, id, user_id, commit, branch, devices, request_hash, body)
     SELECT tenant_id, workspace_id, id || '-' || copy, user_id, commit, branch, devices, request_hash, body
     FROM builds, generate_series(1, 502) AS copy WHERE branch = 'busy'`,
  );
  for (const table of ['builds', 'traces'])
    await inDatabase(
      server,
      `UPDATE ${table} SET created_at = created_at - interval '9 days' WHERE tenant_id = 'history'`,
    );
  await setPolicy(client, { retentionPolicy: { defaultRetentionDays: 7 } });
  await eventually(async () => (await traceCount(client)) === 0);

  t.strictSame(await inDatabase(server, `SELECT count(*) FROM builds WHERE branch = 'busy'`), [
    { count: 500 },
  ]);
  t.equal((await againstMain(client, await uploadBuild(client, traced(300)))).verdict, 'fail');
  const { trend } = await succeed(
    client.get(`${WORKSPACE}/trends?branch=main&benchmark=cold&metric=timeToFullDisplayMs`),
  );
  t.strictSame(
    trend.series[0].points.map(({ buildId, median }) => [buildId, median]),
    [[good.id, 201.5]],
  );
});
