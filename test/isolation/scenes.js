import { readEvents, WORKSPACE } from '../support/runs.js';
import { succeed } from '../support/teams.js';

const ALL = `${WORKSPACE}/agent/scene-reconstruct`;

export default async function rows({ owner, traceId }) {
  const start = async () => ({ analysisId: (await succeed(owner.post(ALL, { traceId }))).analysisId });
  const params = await start();
  await readEvents(owner, `${ALL}/${params.analysisId}/stream`);
  const { reportId } = (await succeed(owner.get(`${ALL}/${params.analysisId}/status`))).result;

  const onTrace = { role: 'analyst', names: true, json: { traceId } };
  const own = { role: 'analyst', names: true, isOwnersOnly: true, params };
  return {
    detectScenes: onTrace,
    teachPipeline: onTrace,
    previewReconstruction: onTrace,
    startReconstruction: onTrace,
    getSceneReport: { ...own, params: { reportId } },
    streamReconstruction: own,
    getReconstructionStatus: own,
    getReconstructionTracks: own,
    diveIntoScene: { ...own, json: { eventId: 'e', eventType: 'cold_start', startTs: '0', endTs: '1' } },
    cancelReconstruction: own,
    deleteReconstruction: { ...own, fresh: async () => ({ params: await start() }) },
  };
}
