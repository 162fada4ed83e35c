import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export const settings = { SMARTPERFETTO_UPDATE_CHECK: 'off' };

export default async function rows({ owner, server, tenantId }) {
  const viewer = { role: 'viewer' };
  const admin = { role: 'workspace_admin' };
  const changing = (params, json) => ({ role: 'analyst', names: true, params, json });

  const record = { title: SECRET, status: 'draft', redactionState: 'redacted', tags: ['startup'] };
  const newCase = async (caseId) => {
    await succeed(owner.post('/api/cases', { ...record, caseId }));
    return { params: { caseId } };
  };
  const edge = { edgeId: 'kept', fromCaseId: 'first', toCaseId: 'second', relation: SECRET };
  const newEdge = async (edgeId) => {
    await succeed(owner.post('/api/cases/edges', { ...edge, edgeId }));
    return { params: { id: edgeId } };
  };
  const { params: ofCase } = await newCase('first');
  await newCase('second');
  await newEdge('kept');

  const { db, memory } = server.services;
  const actor = { tenantId, workspaceId: 'default-workspace', userId: 'someone' };
  const newEntry = (word) =>
    db.scoped(actor, (tx) =>
      memory.remember(tx, actor, { tags: [], insight: `${SECRET} ${word}`, confidence: 1 }),
    );
  const promotion = {
    entryId: await newEntry('kept'),
    policy: { fromScope: 'project', toScope: 'project', trigger: 'reviewer_approval', reviewer: SECRET },
  };
  await succeed(owner.post('/api/memory/promote', promotion));

  const heartbeat = { traceTitle: SECRET, ttlMs: 600_000 };
  await succeed(owner.post('/api/workspaces/default-workspace/windows/ours/heartbeat', heartbeat));

  return {
    saveCase: { role: 'analyst', json: { ...record, caseId: 'shared-name', title: 'A case' } },
    listCases: viewer,
    getCase: { ...viewer, names: true, params: ofCase },
    deleteCase: { ...changing(), fresh: () => newCase('doomed') },
    publishCase: changing(ofCase, { reviewer: 'a reviewer' }),
    archiveCase: changing(ofCase, { reason: 'Fixed' }),
    saveCaseEdge: changing({}, edge),
    listCaseEdges: viewer,
    listRelatedCases: { ...viewer, names: true, params: { id: 'first' } },
    deleteCaseEdge: { ...changing(), fresh: () => newEdge('doomed') },
    listMemory: admin,
    listMemoryPromotions: admin,
    promoteMemory: { ...admin, names: true, json: promotion },
    deleteMemory: {
      ...admin,
      names: true,
      fresh: async () => ({ params: { entryId: await newEntry('doomed') } }),
    },
    beatWindow: { ...viewer, params: { windowId: 'ours' }, json: { traceId: 't', metadata: { zoom: 2 } } },
    listActiveWindows: viewer,
    getUpdateStatus: admin,
    checkForUpdate: admin,
  };
}
