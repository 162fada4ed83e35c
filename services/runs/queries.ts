// The only queries of the tables `runs` and `run_events`, but for the log's and the worker's own.
import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import type { Actor } from '../access/index.js';
import { asId, type Database, type Scope, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { admitRun } from '../quotas/index.js';
import type { Identity, Kind, Run, RunEvent } from './types.js';

const ROWS_AT_ONCE = 500;
const STORED_BYTES_AT_ONCE = 1 << 20;

type Runs<K extends Kind> = SelectQueryBuilder<Tables, 'runs', Run<K>>;

/** Of these kinds, or with none named of any. */
export const runsOf = <K extends Kind = Kind>(tx: Tx, ...kinds: K[]): Runs<K> =>
  tx
    .selectFrom('runs')
    .selectAll()
    .$if(kinds.length > 0, (query) => query.where('kind', 'in', kinds))
    .$castTo();

export const findRun = <K extends Kind>(tx: Tx, kind: K, id: string): Promise<Run<K> | undefined> =>
  runsOf(tx, kind).where('id', '=', asId(id)).executeTakeFirst();

export const unfinishedRuns = (tx: Tx, ...kinds: Kind[]): Promise<Pick<Run, 'id' | 'status'>[]> =>
  runsOf(tx, ...kinds)
    .where('completed_at', 'is', null)
    .clearSelect()
    .select(['id', 'status'])
    .execute();

/** False if the run has ended. Otherwise it cannot end before this transaction does. */
export async function lockIfUnfinished(tx: Tx, id: string): Promise<boolean> {
  const unfinished = tx.selectFrom('runs').where('id', '=', id).where('completed_at', 'is', null);
  return (await unfinished.select('id').forShare().execute()).length > 0;
}

/** Against the workspace's quotas, in the transaction that has inserted the run. */
export const countRun = (tx: Tx, actor: Actor): Promise<void> =>
  admitRun(tx, actor, async () => (await unfinishedRuns(tx)).length);

/** Their logs and results go with them. */
export const deleteRuns = (tx: Tx, ids: string[]): Promise<unknown> =>
  tx.deleteFrom('runs').where('id', 'in', ids).execute();

/** A run with no job or events. Its log is rows of another table, which `extendRun` counts. */
export function insertEndedRun(tx: Tx, actor: Actor, kind: Kind): Promise<Run> {
  const now = new Date();
  const row = { id: `${kind}-${randomUUID()}`, user_id: actor.userId, kind, input: '{}' };
  return tx
    .insertInto('runs')
    .values({ ...row, status: 'completed', started_at: now, completed_at: now })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export const extendRun = (tx: Tx, { id, last_event_id }: Run, bytes: number): Promise<unknown> =>
  tx
    .updateTable('runs')
    .set({ last_event_id, completed_at: new Date(), imported_bytes: sql`imported_bytes + ${bytes}` })
    .where('id', '=', id)
    .execute();

export const eventsOf = (tx: Tx, runIds: string[]): SelectQueryBuilder<Tables, 'run_events', object> =>
  tx.selectFrom('run_events').where('run_id', 'in', runIds).orderBy('id');

export async function eventsOfType<K extends Kind, Type extends RunEvent<K>['type']>(
  tx: Tx,
  run: Identity<K>,
  type: Type,
): Promise<Extract<RunEvent<K>, { type: Type }>[]> {
  return eventsOf(tx, [run.id])
    .where('type', '=', String(type))
    .select(['id', 'type', 'data'])
    .$castTo<never>()
    .execute();
}

/** The latest event of each of the newest runs, without its data, which may be private. */
export const latestEvents = (
  tx: Tx,
  limit: number,
): Promise<{ runId: string; kind: Kind; type: string; id: number }[]> =>
  tx
    .selectFrom('runs')
    .innerJoin('run_events', (join) =>
      join.onRef('run_id', '=', 'runs.id').onRef('run_events.id', '=', 'last_event_id'),
    )
    .select(['run_id as runId', 'kind', 'type', 'run_events.id'])
    .orderBy('created_at', 'desc')
    .limit(limit)
    .execute();

/** Where a log's rows are, and how to tell the type and size of one. */
export type LogTable = Record<'table' | 'type' | 'size', RawBuilder<unknown>>;
const EVENTS: LogTable = { table: sql`run_events`, type: sql`type`, size: sql`pg_column_size(data)` };

/**
 * A run's log from `fromId` to where it ended when `run` was read. Logs only grow, so that is a consistent snapshot
 * with no long transaction.
 */
export async function* logOf<Row extends { id: number }>(
  db: Database,
  scope: Scope,
  run: Run,
  fromId: number,
  { table, type, size } = EVENTS,
): AsyncGenerator<Row> {
  const read = (from: number) => sql<Row>`
    SELECT id, type, data FROM (
      SELECT id, ${type} AS type, data, sum(${size}) OVER (ORDER BY id) - ${size} AS before
      FROM ${table}
      WHERE run_id = ${run.id} AND id BETWEEN ${from} AND ${Math.min(from + ROWS_AT_ONCE, run.last_event_id)}
    ) AS page WHERE before < ${STORED_BYTES_AT_ONCE} ORDER BY id`;
  for (let from = fromId; from <= run.last_event_id;) {
    const { rows } = await db.scoped(scope, (tx) => read(from).execute(tx));
    yield* rows;
    // A session's later runs do not begin at 1.
    from = (rows.at(-1)?.id ?? from + ROWS_AT_ONCE) + 1;
  }
}
