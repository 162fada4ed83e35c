import { benchmarkData, runGate, uploadBuild } from './gates.js';
import { ALERTS } from './history.js';
import { BATCHES, fullyDrawnAfter, runBatch, WORKSPACE } from './runs.js';
import { sampleTrace } from './scenes.js';
import { eventually, succeed } from './teams.js';

/** Stands in everything that the owner stores, so that a leak shows. */
export const SECRET = 'top-secret';

/** The objects that several families' rows name. */
export async function createWorld(owner) {
  const traceContent = sampleTrace();
  let unseen = 300;
  const newTrace = async (content = traceContent) => (await owner.upload(content, `${SECRET}.pftrace`)).id;
  const traceIds = [await newTrace(), await newTrace(fullyDrawnAfter(200))];

  const batch = await runBatch(owner, traceIds);
  const { promotedSnapshots } = await succeed(owner.post(`${BATCHES}/${batch.id}/promote-snapshots`, {}));
  const snapshotIds = promotedSnapshots.map(({ snapshotId }) => snapshotId);
  for (const id of snapshotIds)
    await succeed(owner.patch(`${WORKSPACE}/analysis-results/${id}`, { visibility: 'workspace' }));
  const comparing = { baselineSnapshotId: snapshotIds[0], candidateSnapshotIds: [snapshotIds[1]] };
  const newComparison = async () =>
    (await succeed(owner.post(`${WORKSPACE}/comparisons`, { ...comparing, query: SECRET }))).comparison;

  const newBuild = async () =>
    (
      await uploadBuild(owner, benchmarkData({ timeToInitialDisplayMs: [100, 101, 102, 103, 104] }), {
        commit: SECRET,
      })
    ).id;
  const gating = { baseline: { buildId: await newBuild() }, candidate: { buildId: await newBuild() } };
  for (const ms of [100, 100, 150, 150])
    await uploadBuild(owner, benchmarkData({ timeToInitialDisplayMs: [ms, ms + 1, ms + 2] }), {
      branch: SECRET,
    });

  return {
    alert: await eventually(async () => (await succeed(owner.get(ALERTS))).alerts[0]),
    owner,
    traceContent,
    traceIds,
    traceId: traceIds[0],
    batch,
    snapshotIds,
    comparing,
    gating,
    newTrace,
    newComparison,
    newBuild,
    comparison: await newComparison(),
    gate: await runGate(owner, gating),
    unseenTrace: () => fullyDrawnAfter(unseen++),
    /** Credentials that rows have stored. No export may hold one. */
    secrets: [],
  };
}
