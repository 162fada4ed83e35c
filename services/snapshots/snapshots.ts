import type { Similarity, Snapshot, Visibility } from '../../schemas/generated/snapshots.js';
import { requirePermission, type Actor } from '../access/index.js';
import { analysisPage } from '../analysis/html/analysis-page.js';
import type { Cases } from '../cases/index.js';
import type { Database } from '../platform/db/database.js';
import { inTurn, type Turns } from '../platform/turns.js';
import { analysisOf, findSnapshots, pageOfSnapshots, type SnapshotFilter } from './queries.js';
import { casesLike, signatureOf, similarTo } from './similarity.js';

const SIMILARITY_CANDIDATES = 1000;

export interface Snapshots {
  list(
    actor: Actor,
    filter: SnapshotFilter,
  ): Promise<{ results: Snapshot[]; count: number; nextCursor?: string }>;
  get(actor: Actor, id: string): Promise<Snapshot>;
  setVisibility(actor: Actor, id: string, visibility: Visibility): Promise<Snapshot>;
  similar(
    actor: Actor,
    id: string,
    options?: { limit?: number; includeCases?: boolean },
  ): Promise<Omit<Similarity, 'success'>>;
  page(actor: Actor, id: string): Promise<string>;
}

export function createSnapshots({
  db,
  cases,
  turns,
}: {
  db: Database;
  cases: Cases;
  turns: Turns;
}): Snapshots {
  const get: Snapshots['get'] = async (actor, id) =>
    (await db.scoped(actor, (tx) => findSnapshots(tx, actor, [id])))[0];

  return {
    get,

    async list(actor, filter) {
      const { rows, nextCursor } = await db.scoped(actor, (tx) => pageOfSnapshots(tx, actor, filter));
      return { results: rows, count: rows.length, nextCursor };
    },

    setVisibility: (actor, id, visibility) =>
      db.scoped(actor, async (tx) => {
        const [snapshot] = await findSnapshots(tx, actor, [id]);
        if (snapshot.createdBy !== actor.userId) requirePermission(actor, 'analysis_result:delete');
        await tx.updateTable('snapshots').set({ visibility }).where('id', '=', id).execute();
        return { ...snapshot, visibility };
      }),

    similar: inTurn(turns, async (actor, id, { limit = 5, includeCases = false } = {}) => {
      const snapshot = await get(actor, id);
      const { rows } = await db.scoped(actor, (tx) =>
        pageOfSnapshots(tx, actor, { limit: SIMILARITY_CANDIDATES }),
      );
      const snapshotHints = similarTo(snapshot, rows).slice(0, limit);
      const caseHints = includeCases ? casesLike(snapshot, await cases.profiles(actor)).slice(0, limit) : [];
      const hints = [...snapshotHints, ...caseHints];
      return {
        schemaVersion: 1,
        snapshotId: id,
        signature: signatureOf(snapshot),
        snapshotHints,
        caseHints,
        hints,
        count: hints.length,
      };
    }),

    async page(actor, id) {
      const snapshot = await get(actor, id);
      return analysisPage(snapshot.traceLabel, [await db.scoped(actor, (tx) => analysisOf(tx, snapshot))]);
    },
  };
}
