import { succeed } from '../support/teams.js';
import { encode, openViewer } from '../support/viewer.js';
import { SECRET } from '../support/world.js';

/** After the clean-up of traces, which an open viewer would block. */
const order = 2;

export default function rows({ owner, server, traceId }) {
  /** The same lease for as long as it is active. Marked offline, it outlasts the walk. */
  async function fresh() {
    const viewer = await openViewer(owner, traceId, { sessionId: SECRET });
    await succeed(viewer.post('heartbeat', { visibility: 'offline' }));
    return { params: { leaseId: viewer.leaseId } };
  }
  /** A tenant has only a few viewers. */
  async function drainAll() {
    const { stats } = await succeed(owner.get('/api/traces/stats'));
    for (const { id, state } of stats.leases.items)
      if (state === 'active') await succeed(owner.post(`/api/tp/${id}/drain`, {}));
  }

  const ofLease = (role, fields) => ({ role, names: true, order, fresh, ...fields });
  const refused = { otherWorkspaceAtHome: 410, otherTenant: 410 };
  return {
    // It is for local mode, so a team's server refuses everyone.
    registerTraceProcessor: {
      role: 'analyst',
      json: { port: Number(new URL(server.url).port) },
      succeedsAs: 410,
      expected: refused,
    },
    openViewer: { role: 'viewer', names: true, order, params: { id: traceId }, json: {}, undo: drainAll },
    getViewerStatus: ofLease('viewer'),
    queryViewer: ofLease('viewer', {
      headers: { 'content-type': 'application/x-protobuf' },
      form: () => encode('Args', { sql: 'SELECT 1' }),
    }),
    connectViewer: { isPublic: true, fresh },
    keepViewer: ofLease('viewer', { json: { visibility: 'offline' } }),
    drainViewer: ofLease('workspace_admin', { json: { reason: SECRET } }),
    restartViewer: ofLease('workspace_admin', { json: { reason: SECRET } }),
  };
}
