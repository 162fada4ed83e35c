import { changing, reading, viewer } from '../support/rows.js';
import { WORKSPACE } from '../support/runs.js';

export default async function rows({ owner, traceIds }) {
  const json = { sql: 'SELECT count(*) FROM slice', traceIds };
  const { id } = (await owner.post(`${WORKSPACE}/queries`, json)).body.query;
  return {
    // A trace of another workspace fails by itself, as an unknown one does.
    createQuery: { role: 'analyst', json },
    listQueries: viewer,
    getQuery: reading({ id }),
    streamQuery: reading({ id }),
    cancelQuery: changing({ id }),
  };
}
