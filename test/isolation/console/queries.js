import { changing, reading, viewer } from '../../support/rows.js';
import { WORKSPACE } from '../../support/runs.js';
import { eventually, inDatabase } from '../../support/teams.js';

export default async function rows({ owner, server, traceId }) {
  const { id } = (await owner.post(`${WORKSPACE}/queries`, { sql: 'SELECT 1', traceIds: [traceId] })).body
    .query;
  return {
    'POST ~/traces/tags': { ...changing(), form: { trace: traceId, set: 'version=4.2', remove: 'ring' } },
    'GET ~/queries': { ...viewer, query: { cursor: '' } },
    // As in the API, a trace of another workspace is one that the query does not find.
    'POST ~/queries': {
      role: 'analyst',
      form: { trace: traceId, sql: 'SELECT 1', summary: 'SELECT * FROM results', key: 'once' },
      undo: () =>
        eventually(
          async () =>
            (await inDatabase(server, 'SELECT id FROM runs WHERE completed_at IS NULL')).length === 0,
        ),
    },
    'GET ~/queries/:id': reading({ id }),
    'POST ~/queries/:id/cancel': changing({ id }),
  };
}
