import type { Build } from '../../schemas/generated/builds.js';
import type { Trend } from '../../schemas/generated/trends.js';
import { requirePermission, type Actor } from '../access/index.js';
import { onDevice, trendOf } from '../analysis/index.js';
import { newestFirst, type PageRequest } from '../platform/db/paging.js';
import { hasCode } from '../platform/errors.js';
import { takeIn, traceIdsOf, type BuildUpload, type IntakeDependencies } from './intake.js';
import { findBuild, findBuildRow, ranOn, toBuild } from './queries.js';

export type { BuildUpload } from './intake.js';
export { branchEras, findBuild } from './queries.js';

type BuildFilter = PageRequest & { branch?: string; commit?: string; device?: string };

export interface Builds {
  create(actor: Actor, upload: BuildUpload, signal: AbortSignal): Promise<Build>;
  list(actor: Actor, filter: BuildFilter): Promise<{ builds: Build[]; nextCursor?: string }>;
  get(actor: Actor, id: string): Promise<Build>;
  remove(actor: Actor, id: string): Promise<void>;
  accept(actor: Actor, id: string): Promise<Build>;
  trend(
    actor: Actor,
    wanted: BuildFilter & { branch: string; benchmark: string; metric: string },
  ): Promise<Trend>;
}

export function createBuilds(dependencies: IntakeDependencies): Builds {
  const { db, traces } = dependencies;
  const list: Builds['list'] = async (actor, { branch, commit, device, limit, cursor }) => {
    const { rows, nextCursor } = await db.scoped(actor, (tx) =>
      newestFirst(
        tx
          .selectFrom('builds')
          .selectAll()
          .where((row) => row.and({ branch, commit }))
          .$if(device !== undefined, (query) => query.where(ranOn(device ?? ''))),
        { limit, cursor },
      ),
    );
    return { builds: rows.map(toBuild), nextCursor };
  };

  return {
    list,
    create: (actor, upload, signal) => takeIn(dependencies, actor, upload, signal),
    get: (actor, id) => db.scoped(actor, (tx) => findBuild(tx, id)),

    async remove(actor, id) {
      const row = await db.scoped(actor, (tx) => findBuildRow(tx, id));
      if (row.user_id !== actor.userId) requirePermission(actor, 'trace:delete_any');
      // The build goes last, so that repeating the request completes an interrupted one.
      for (const traceId of traceIdsOf(row.body)) {
        await traces.remove(actor, traceId).catch((error: unknown) => {
          if (!hasCode(error, 'trace_not_found')) throw error;
        });
      }
      await db.scoped(actor, (tx) => tx.deleteFrom('builds').where('id', '=', id).execute());
    },

    accept: (actor, id) =>
      db.scoped(actor, async (tx) => {
        const { accepted_at } = await findBuildRow(tx, id);
        await tx
          .updateTable('builds')
          .set({ accepted_at: accepted_at ?? new Date() })
          .where('id', '=', id)
          .execute();
        return findBuild(tx, id);
      }),

    async trend(actor, { branch, device, limit, ...wanted }) {
      const { builds } = await list(actor, { branch, device, limit });
      const own = builds.map((build) => (device === undefined ? build : onDevice(build, device)));
      return trendOf(own.reverse(), { branch, ...wanted });
    },
  };
}
