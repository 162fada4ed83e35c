import { sql } from 'kysely';
import type { Actor } from '../access/index.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Run } from '../runs/index.js';

export const IMPORT_KIND = 'import';
/** Who may replay each kind of run. Other kinds, such as a curation, have permissions of their own. */
const READERS: Record<string, 'workspace' | 'creator' | undefined> = {
  batch: 'workspace',
  gate: 'workspace',
  [IMPORT_KIND]: 'workspace',
  analysis: 'creator',
  conversation: 'creator',
  scene: 'creator',
};
const ROWS_AT_ONCE = 500;
const STORED_BYTES_AT_ONCE = 1 << 20;

export interface LogRow {
  id: number;
  type: string;
  data: object;
}

export async function findReadableRun(tx: Tx, actor: Actor, id: string): Promise<Run> {
  const run = await tx.selectFrom('runs').selectAll().where('id', '=', asId(id)).executeTakeFirst();
  const readers = run && READERS[run.kind];
  if (run && (readers === 'workspace' || (readers === 'creator' && run.user_id === actor.userId))) return run;
  throw new CodedError(
    'replay_run_not_found',
    'You have no such run in this workspace. Give the id of an analysis, conversation, scene reconstruction, batch, gate or import.',
  );
}

/**
 * A run's log from `fromId` to where it ended when `run` was read. Logs only grow, so that is a consistent snapshot
 * with no long transaction.
 */
export async function* logOf(db: Database, actor: Actor, run: Run, fromId: number): AsyncGenerator<LogRow> {
  const [table, type, size] =
    run.kind === IMPORT_KIND
      ? [sql`replay_lines`, sql`'line'`, sql`size_bytes`]
      : [sql`run_events`, sql`type`, sql`pg_column_size(data)`];
  const read = (from: number) => sql<LogRow>`
    SELECT id, type, data FROM (
      SELECT id, ${type} AS type, data, sum(${size}) OVER (ORDER BY id) - ${size} AS before
      FROM ${table}
      WHERE run_id = ${run.id} AND id BETWEEN ${from} AND ${Math.min(from + ROWS_AT_ONCE, run.last_event_id)}
    ) AS page WHERE before < ${STORED_BYTES_AT_ONCE} ORDER BY id`;
  for (let from = fromId; from <= run.last_event_id;) {
    const { rows } = await db.scoped(actor, (tx) => read(from).execute(tx));
    yield* rows;
    // A session's later runs do not begin at 1.
    from = (rows.at(-1)?.id ?? from + ROWS_AT_ONCE) + 1;
  }
}
