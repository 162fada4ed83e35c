import type { Build } from '../../../schemas/generated/gates/builds.js';
import type { Trend } from '../../../schemas/generated/gates/trends.js';
import { requirePermission, type Actor } from '../../access/index.js';
import type { Tx } from '../../platform/db/database.js';
import { isAbridged, newestFirst, withinBytes, type PageRequest } from '../../platform/db/paging.js';
import { onDevice } from '../core/builds/matching.js';
import { trendOf } from '../core/trend.js';
import { buildIfKept, inHistory } from './history.js';
import { takeIn, type BuildUpload, type IntakeDependencies } from './intake.js';
import { lockBranch } from './order.js';
import { findHeading, headings, ranOn, readBuild, toBuild } from './queries.js';

type BuildFilter = PageRequest & { branch?: string; commit?: string; device?: string };

export interface Builds {
  create(actor: Actor, upload: BuildUpload, signal: AbortSignal): Promise<Build>;
  list(actor: Actor, filter: BuildFilter): Promise<{ builds: Build[]; nextCursor?: string }>;
  get(actor: Actor, id: string, signal?: AbortSignal): Promise<Build>;
  remove(actor: Actor, id: string): Promise<void>;
  accept(actor: Actor, id: string): Promise<Build>;
  trend(
    actor: Actor,
    wanted: BuildFilter & { branch: string; benchmark: string; metric: string },
    signal: AbortSignal,
  ): Promise<Trend>;
}

const pageOfHeadings = (tx: Tx, { branch, commit, device, ...page }: BuildFilter) =>
  newestFirst(
    headings(tx)
      .where((row) => row.and({ branch, commit }))
      .$if(device !== undefined, (query) => query.where(ranOn(device ?? ''))),
    page,
  );

interface Dependencies extends IntakeDependencies {
  alerts: { acceptWith(tx: Tx, actor: Actor, build: Build): Promise<void> };
}

export function createBuilds(dependencies: Dependencies): Builds {
  const { db, traces, turns, alerts } = dependencies;
  const get: Builds['get'] = (actor, id, signal) => readBuild(dependencies, actor, id, signal);

  return {
    get,
    create: (actor, upload, signal) => takeIn(dependencies, actor, upload, signal),

    list: (actor, filter) =>
      db.scoped(actor, async (tx) => {
        const { rows, nextCursor } = withinBytes(await pageOfHeadings(tx, filter), (row) => row.size_bytes);
        const whole = rows.filter((row) => !isAbridged(row.size_bytes));
        const bodies = await tx
          .selectFrom('builds')
          .select(['id', 'body'])
          .where('id', 'in', ['', ...whole.map(({ id }) => id)])
          .execute();
        const builds = rows.map((row): Build => {
          const { body } = bodies.find(({ id }) => id === row.id) ?? {};
          return body
            ? toBuild(row, body)
            : { ...toBuild(row, { benchmarks: [], skipped: [] }), isAbridged: true };
        });
        return { builds, nextCursor };
      }),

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

    async trend(actor, { branch, device, limit, ...wanted }, signal) {
      const rows = await db.scoped(actor, (tx) =>
        inHistory(tx, { branch })
          .$if(device !== undefined, (query) => query.where(ranOn(device ?? '')))
          .limit(limit)
          .execute(),
      );
      async function* newest(): AsyncGenerator<Build> {
        for (const { id } of rows) {
          const build = await buildIfKept(db, actor, id);
          if (build) yield device === undefined ? build : onDevice(build, device);
        }
      }
      const largest = Math.max(0, ...rows.map((row) => row.size_bytes));
      return turns.ifLarge(actor.tenantId, largest, () => trendOf(newest(), { branch, ...wanted }), signal);
    },
  };
}
