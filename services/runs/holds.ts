// What an unfinished run uses cannot be deleted, by a person or by retention. A build holds its traces.
import { sql, type RawBuilder } from 'kysely';
import type { RunStatus } from '../../schemas/generated/runs.js';
import { distinct } from '../platform/collections.js';
import { asId, type Tx } from '../platform/db/database.js';

export interface Used {
  traceIds?: (string | null | undefined)[];
  buildIds?: (string | undefined)[];
}

/** Passes over ids that do not exist. Whatever deletes one locks its row first, so one of the two sees the other. */
export async function hold(tx: Tx, runId: string, { traceIds = [], buildIds = [] }: Used): Promise<void> {
  for (const [kind, given] of Object.entries({ build: buildIds, trace: traceIds })) {
    const ids = distinct(given.map((id) => asId(id ?? '')));
    if (ids.length === 0) continue;
    await sql`
      INSERT INTO run_holds (run_id, ${sql.ref(`${kind}_id`)})
      SELECT ${runId}, id FROM ${sql.table(`${kind}s`)} WHERE id = ANY (${ids}) ORDER BY id FOR KEY SHARE
      ON CONFLICT DO NOTHING`.execute(tx);
  }
}

const UNFINISHED_HOLDS = sql`run_holds JOIN runs ON runs.id = run_id AND completed_at IS NULL`;

/** Conditions on a row of `traces`, and of `builds`. */
export const IS_HELD: Record<'traces' | 'builds', RawBuilder<boolean>> = {
  traces: sql`EXISTS (SELECT FROM ${UNFINISHED_HOLDS} WHERE trace_id = traces.id OR build_id = traces.build_id)`,
  builds: sql`EXISTS (SELECT FROM ${UNFINISHED_HOLDS} WHERE build_id = builds.id)`,
};

export async function runsHolding(
  tx: Tx,
  { traceIds = [], buildIds = [] }: Used,
): Promise<{ runId: string; status: RunStatus }[]> {
  const { rows } = await sql<{ runId: string; status: RunStatus }>`
    SELECT DISTINCT run_id AS "runId", status FROM ${UNFINISHED_HOLDS}
    WHERE trace_id = ANY (${distinct(traceIds)}) OR build_id = ANY (${distinct(buildIds)}) ORDER BY 1`.execute(
    tx,
  );
  return rows;
}
