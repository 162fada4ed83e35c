import { viewer } from '../support/rows.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

export default async function rows({ owner }) {
  const heartbeat = { traceTitle: SECRET, ttlMs: 600_000 };
  await succeed(owner.post('/api/workspaces/default-workspace/windows/ours/heartbeat', heartbeat));

  return {
    beatWindow: { ...viewer, params: { windowId: 'ours' }, json: { traceId: 't', metadata: { zoom: 2 } } },
    listActiveWindows: viewer,
  };
}
