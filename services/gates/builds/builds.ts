import type { Build } from '../../../schemas/generated/gates/builds.js';
import { requirePermission, type Actor } from '../../access/index.js';
import { distinct } from '../../platform/collections.js';
import { asId, type Tx } from '../../platform/db/database.js';
import { isAbridged, newestFirst, withinBytes, type PageRequest } from '../../platform/db/paging.js';
import { LARGE_BYTES } from '../../platform/turns.js';
import { neighboursOf, type Neighbours } from './neighbours.js';
import { readOverview, type Overview, type OverviewRequest } from './overview.js';
import { takeIn, type BuildUpload, type IntakeDependencies } from './intake.js';
import { lockBranch } from './order.js';
import { findHeading, headings, ranOn, readBuild, withContents } from './queries.js';
import { readTrend, type TrendPart, type TrendRequest } from './trends.js';

type BuildFilter = PageRequest & { branch?: string; commit?: string; commitPrefix?: string; device?: string };

export interface Builds {
  create(actor: Actor, upload: BuildUpload, signal: AbortSignal): Promise<Build>;
  list(actor: Actor, filter: BuildFilter): Promise<{ builds: Build[]; nextCursor?: string }>;
  get(actor: Actor, id: string, signal?: AbortSignal): Promise<Build>;
  /** Those of these that exist. Large ones are abridged. */
  describe(actor: Actor, ids: (string | undefined)[]): Promise<Map<string, Build>>;
  neighbours(actor: Actor, id: string): Promise<Neighbours>;
  overview(actor: Actor, wanted: OverviewRequest, signal: AbortSignal): Promise<Overview | undefined>;
  remove(actor: Actor, id: string): Promise<void>;
  accept(actor: Actor, id: string): Promise<Build>;
  trend(actor: Actor, wanted: TrendRequest, signal: AbortSignal): Promise<TrendPart>;
}

const pageOfHeadings = (tx: Tx, { branch, commit, commitPrefix, device, ...page }: BuildFilter) =>
  newestFirst(
    headings(tx)
      .where((row) => row.and({ branch, commit }))
      .$if(commitPrefix !== undefined, (query) => query.where('commit', '^@', commitPrefix ?? ''))
      .$if(device !== undefined, (query) => query.where(ranOn(device ?? ''))),
    page,
  );

interface Dependencies extends IntakeDependencies {
  alerts: { acceptWith(tx: Tx, actor: Actor, build: Build): Promise<void> };
}

export function createBuilds(dependencies: Dependencies): Builds {
  const { db, traces, alerts } = dependencies;
  const get: Builds['get'] = (actor, id, signal) => readBuild(dependencies, actor, id, signal);

  return {
    get,
    create: (actor, upload, signal) => takeIn(dependencies, actor, upload, signal),

    list: (actor, filter) =>
      db.scoped(actor, async (tx) => {
        const { rows, nextCursor } = withinBytes(await pageOfHeadings(tx, filter), (row) => row.size_bytes);
        return { builds: await withContents(tx, rows, (row) => !isAbridged(row.size_bytes)), nextCursor };
      }),

    describe: (actor, ids) =>
      db.scoped(actor, async (tx) => {
        const rows = await headings(tx)
          .where('id', 'in', ['', ...distinct(ids).map(asId)])
          .execute();
        const builds = await withContents(tx, rows, (row) => row.size_bytes * rows.length <= 2 * LARGE_BYTES);
        return new Map(builds.map((build) => [build.id, build]));
      }),

    neighbours: (actor, id) => db.scoped(actor, async (tx) => neighboursOf(tx, await findHeading(tx, id))),

    overview: (actor, wanted, signal) => readOverview(dependencies, actor, wanted, signal),

    trend: (actor, wanted, signal) => readTrend(dependencies, actor, wanted, signal),

    async remove(actor, id) {
      async function lock(tx: Tx) {
        const row = await findHeading(tx, id, { lock: true });
        if (row.user_id !== actor.userId) requirePermission(actor, 'trace:delete_any');
        return tx
          .selectFrom('traces')
          .selectAll()
          .where('build_id', '=', id)
          .orderBy('id')
          .forUpdate()
          .execute();
      }
      const write = async (tx: Tx) => void (await tx.deleteFrom('builds').where('id', '=', id).execute());
      await traces.removeAll(actor, lock, { buildId: id, write });
    },

    async accept(actor, id) {
      const build = await get(actor, id);
      return db.scoped(actor, async (tx) => {
        await lockBranch(tx, build.branch);
        const acceptedAt = (await findHeading(tx, id)).accepted_at ?? new Date();
        await tx.updateTable('builds').set({ accepted_at: acceptedAt }).where('id', '=', id).execute();
        await alerts.acceptWith(tx, actor, build);
        return { ...build, acceptedAt: acceptedAt.getTime() };
      });
    },
  };
}
