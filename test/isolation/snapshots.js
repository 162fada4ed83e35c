import { changing, reading, viewer } from '../support/rows.js';

export default function rows({ snapshotIds }) {
  const ofSnapshot = { snapshotId: snapshotIds[0] };

  return {
    listSnapshots: viewer,
    getSnapshot: reading(ofSnapshot),
    updateSnapshot: { ...changing(ofSnapshot, { visibility: 'workspace' }), isOwnersOnly: true },
    findSimilarSnapshots: { ...reading(ofSnapshot), json: {} },
  };
}
