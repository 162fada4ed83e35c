import { changing, reading } from '../support/rows.js';

export default function rows({ comparing, comparison, snapshotIds }) {
  const ofComparison = { comparisonId: comparison.id };

  return {
    createComparison: changing({}, comparing),
    getComparison: reading(ofComparison),
    streamComparison: reading(ofComparison),
    exportComparison: reading(ofComparison),
    changeBaseline: changing(ofComparison, { baselineSnapshotId: snapshotIds[1] }),
  };
}
