import { changing, viewer } from '../support/rows.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ owner }) {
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
  };
}
