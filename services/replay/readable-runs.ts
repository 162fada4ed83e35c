import { sql } from 'kysely';
import type { Actor } from '../access/index.js';
import type { ReplayRecord } from '../analysis/records/record.js';
import { asId, type Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { kindOf, runsOf, type Kinds, type LogTable, type Run } from '../runs/index.js';

declare module '../platform/db/stored.js' {
  interface RunKinds {
    /** Its result is the records of each of its lines. */
    import: { input: object; events: never; result: ReplayRecord[] };
  }
}

export const IMPORTED_LINES: LogTable = {
  table: sql`replay_lines`,
  type: sql`'line'`,
  size: sql`size_bytes`,
};

export interface SourceDependencies {
  db: Database;
  kinds: Kinds;
}

export async function findReadableRun(
  { db, kinds }: SourceDependencies,
  actor: Actor,
  id: string,
): Promise<Run> {
  const run = await db.scoped(actor, (tx) => runsOf(tx).where('id', '=', asId(id)).executeTakeFirst());
  const readers = run && (run.kind === 'import' ? 'workspace' : kindOf(kinds, run)?.replay?.readers);
  if (run && (readers === 'workspace' || (readers === 'creator' && run.user_id === actor.userId))) return run;
  throw new CodedError(
    'replay_run_not_found',
    'You have no such run in this workspace. Give the id of an analysis, conversation, scene reconstruction, batch, gate or import.',
  );
}
