import * as api from '../schemas/generated/snapshots.js';
import { ok, type Family } from './family.js';

export const snapshotRoutes: Family<'snapshots'> = (app, { snapshots }) => {
  app.get(
    '/',
    { schema: api.listSnapshots, config: { permission: 'analysis_result:read' } },
    async ({ actor, query }) => ok(await snapshots.list(actor, query)),
  );

  app.get(
    '/:snapshotId',
    { schema: api.getSnapshot, config: { permission: 'analysis_result:read' } },
    async ({ actor, params }) => ok({ snapshot: await snapshots.get(actor, params.snapshotId) }),
  );

  app.patch(
    '/:snapshotId',
    { schema: api.updateSnapshot, config: { permission: 'analysis_result:share' } },
    async ({ actor, params, body }) =>
      ok({ snapshot: await snapshots.setVisibility(actor, params.snapshotId, body.visibility) }),
  );

  app.post(
    '/:snapshotId/similarity',
    { schema: api.findSimilarSnapshots, config: { permission: 'analysis_result:read' } },
    async ({ actor, params, body }) => ok(await snapshots.similar(actor, params.snapshotId, body)),
  );
};
