import { traceCount, traced, traceIdsOf } from '../support/builds.js';
import { BUILDS, GATES, uploadBuild } from '../support/gates.js';
import { ASYNC, BATCHES, fullyDrawnAfter, uploadAll } from '../support/runs.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { refusal, succeed } from '../support/teams.js';

t.test('a run holds what it uses, in local mode too', async (t) => {
  const idle = await startServer(t, { SMARTPERFETTO_RUN_JOBS: 'false' });
  const baseline = await uploadBuild(idle, traced(200), { branch: 'main' });
  const candidate = await uploadBuild(idle, traced(300));
  const [loose, mentioned] = await uploadAll(idle, [fullyDrawnAfter(400), fullyDrawnAfter(401)]);
  const { gate } = await succeed(
    idle.post(GATES, { baseline: { branch: 'main' }, candidate: { buildId: candidate.id } }, ASYNC),
  );
  const params = { package: mentioned };
  const { run } = await succeed(
    idle.post(BATCHES, { skillId: 'startup_analysis', traceIds: [loose], params }, ASYNC),
  );

  const held = [baseline, candidate].flatMap((build) => [
    `/api/traces/${traceIdsOf(build)[3]}`,
    `${BUILDS}/${build.id}`,
  ]);
  for (const path of [...held, `/api/traces/${loose}`])
    t.equal(await refusal(idle.delete(path)), '409 trace_in_use', path);
  t.equal((await idle.delete(`/api/traces/${mentioned}`)).status, 200, 'an id in a parameter holds nothing');
  t.equal(await traceCount(idle), 9);

  for (const path of [`${GATES}/${gate.id}`, `${BATCHES}/${run.id}`])
    await succeed(idle.post(`${path}/cancel`));
  for (const path of [...held, `/api/traces/${loose}`]) await succeed(idle.delete(path));
  t.strictSame([await traceCount(idle), idle.stores.files()], [0, []]);
});
