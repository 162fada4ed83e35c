import { changing, reading, viewer } from '../support/rows.js';

export default function rows({ traceIds, batch }) {
  const inBatch = { runId: batch.id };

  return {
    // A trace of another workspace fails by itself, as an unknown one does.
    createBatch: { role: 'analyst', json: { skillId: 'startup_analysis', traceIds } },
    listBatches: viewer,
    getBatch: reading(inBatch),
    streamBatch: reading(inBatch),
    exportBatch: reading(inBatch),
    cancelBatch: changing(inBatch),
    promoteBatch: changing(inBatch, {}),
    compareBatch: changing(inBatch, {}),
  };
}
