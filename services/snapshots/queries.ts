import type { SceneType, Snapshot, Visibility } from '../../schemas/generated/snapshots.js';
import type { Actor } from '../access/index.js';
import type { Analysed } from '../analysis/skills/present.js';
import { asId, type Tx } from '../platform/db/database.js';
import { newestFirst, type Page, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { publishReport } from '../reports/index.js';
import { toSnapshot, type Origin } from './from-analysis.js';

declare module '../platform/db/stored.js' {
  interface Stored {
    snapshotAnalysis: Analysed;
  }
}

export interface SnapshotFilter extends PageRequest {
  traceId?: string;
  sceneType?: SceneType;
  visibility?: Visibility;
  createdBy?: string;
}

/** A private snapshot exists for its creator alone. */
const readable = (tx: Tx, actor: Actor) =>
  tx
    .selectFrom('snapshots')
    .select((row) => [
      'id',
      'created_at',
      'visibility',
      'body',
      row
        .selectFrom('reports')
        .select('reports.id')
        .whereRef('source_id', '=', 'snapshots.id')
        .as('report_id'),
    ])
    .where((row) => row.or([row('visibility', '=', 'workspace'), row('user_id', '=', actor.userId)]));

const fromRow = (row: { body: Snapshot; visibility: Visibility; report_id: string | null }): Snapshot => ({
  ...row.body,
  visibility: row.visibility,
  reportId: row.report_id ?? undefined,
});

export async function readableSnapshots(
  tx: Tx,
  actor: Actor,
  ids: [string, ...string[]],
): Promise<Map<string, Snapshot>> {
  const rows = await readable(tx, actor).where('id', 'in', ids.map(asId)).execute();
  return new Map(rows.map((row) => [row.id, fromRow(row)]));
}

/** In the order of `ids`. Throws for the first that the actor cannot read. */
export async function findSnapshots(
  tx: Tx,
  actor: Actor,
  ids: [string, ...string[]],
): Promise<[Snapshot, ...Snapshot[]]> {
  const byId = await readableSnapshots(tx, actor, ids);
  const find = (snapshotId: string): Snapshot => {
    const snapshot = byId.get(snapshotId);
    if (snapshot) return snapshot;
    throw new CodedError(
      'snapshot_not_found',
      'This workspace has no snapshot with that id. List the analysis results.',
      { snapshotId },
    );
  };
  return [find(ids[0]), ...ids.slice(1).map(find)];
}

export async function pageOfSnapshots(tx: Tx, actor: Actor, filter: SnapshotFilter): Promise<Page<Snapshot>> {
  const { traceId: trace_id, sceneType: scene_type, visibility, createdBy: user_id } = filter;
  const query = readable(tx, actor).where((row) => row.and({ trace_id, scene_type, visibility, user_id }));
  const { rows, nextCursor } = await newestFirst(query, filter);
  return { rows: rows.map(fromRow), nextCursor };
}

/** The whole analysis behind a snapshot that the caller has already found. */
export async function analysisOf(tx: Tx, { id }: Snapshot): Promise<Analysed> {
  const row = await tx
    .selectFrom('snapshots')
    .select('analysis')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return row.analysis;
}

/** A snapshot keeps its own copy of the evidence, so it outlives its trace. */
export async function insertSnapshot(
  tx: Tx,
  actor: Actor,
  origin: Origin,
  analysed: Analysed,
  overrides: Partial<Snapshot> = {},
): Promise<Snapshot> {
  const snapshot = { ...toSnapshot(actor, origin, analysed), ...overrides };
  await tx
    .insertInto('snapshots')
    .values({
      id: snapshot.id,
      user_id: actor.userId,
      trace_id: snapshot.traceId,
      scene_type: snapshot.sceneType,
      visibility: snapshot.visibility,
      body: JSON.stringify(snapshot),
      analysis: JSON.stringify(analysed),
    })
    .execute();
  await publishReport(tx, actor, 'analysis', snapshot.id);
  return snapshot;
}
