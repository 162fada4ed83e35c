import * as api from '../schemas/generated/snapshots.js';
import { ok, type Family } from './family.js';

const reading = { permission: 'analysis_result:read' } as const;

export const snapshotRoutes: Family<'snapshots'> = (app, { snapshots }) => {
  app.get('/', { schema: api.listSnapshots, config: reading }, async ({ actor, query }) =>
    ok(await snapshots.list(actor, query)),
  );

  app.get('/:snapshotId', { schema: api.getSnapshot, config: reading }, async ({ actor, params }) =>
    ok({ snapshot: await snapshots.get(actor, params.snapshotId) }),
  );

  app.patch(
    '/:snapshotId',
    { schema: api.updateSnapshot, config: { permission: 'analysis_result:share' } },
    async ({ actor, params, body }) =>
      ok({ snapshot: await snapshots.setVisibility(actor, params.snapshotId, body.visibility) }),
  );

  app.post(
    '/:snapshotId/similarity',
    { schema: api.findSimilarSnapshots, config: reading },
    async ({ actor, params, body }) => ok(await snapshots.similar(actor, params.snapshotId, body)),
  );
};
