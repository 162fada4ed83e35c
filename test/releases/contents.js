// What a release is asked to store, from built inputs alone.
import { benchmarkData, BUILDS, GATES, runGate, uploadBuild } from '../support/gates.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { WORKSPACE } from '../support/runs.js';

/** Returns the paths that read it all back. */
export async function storeEverything(server) {
  const launches = (seed, extra) => folderOf(4, (index) => noisyLaunch(seed + index, extra));
  const before = await uploadBuild(server, launches(1), { branch: 'main', commit: 'traced' });
  const after = await uploadBuild(server, launches(11, { io: 40 }), { branch: 'topic', commit: 'slower' });
  const gate = await runGate(server, { baseline: { branch: 'main' }, candidate: { buildId: after.id } });
  for (const commit of ['a', 'b', 'c'])
    await uploadBuild(server, benchmarkData({ timeToInitialDisplayMs: [199, 200, 201, 202, 198] }), {
      branch: 'main',
      commit,
    });
  return [
    `${BUILDS}/${before.id}`,
    `${BUILDS}?device=google oriole, Android 14`,
    `${GATES}/${gate.id}`,
    `${WORKSPACE}/trends?branch=main&benchmark=cold&metric=timeToInitialDisplayMs`,
  ];
}
