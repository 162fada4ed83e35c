// Each trace's answer is a row of `query_parts`. A helper may store one, and only the run's holder makes it count.
import { sql } from 'kysely';
import type { Database, Scope, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { LARGE_BYTES } from '../platform/turns.js';
import { findRun, lockIfUnfinished, type OnEnd, type Run } from '../runs/index.js';
import type { Content, Outcome, Part } from './core/part.js';

declare module '../platform/db/stored.js' {
  interface Stored {
    queryOutcome: Outcome;
    queryContent: Content;
  }
}

/** The ordinal of the summary's rows. */
export const SUMMARY = -1;

const partsOf = (tx: Tx, runId: string) => tx.selectFrom('query_parts').where('run_id', '=', runId);

const toRow = (runId: string, ordinal: number, { outcome, content }: Part) => ({
  run_id: runId,
  ordinal,
  outcome: JSON.stringify(outcome),
  content: content ? JSON.stringify(content) : null,
});

/** An answer that comes after the run's end is not kept, since `dropUnreadRows` would never see it. */
export async function offerPart(tx: Tx, runId: string, ordinal: number, part: Part): Promise<void> {
  if (!(await lockIfUnfinished(tx, runId))) return;
  await tx
    .insertInto('query_parts')
    .values({ ...toRow(runId, ordinal, part), is_counted: false })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const offeredOutcome = async (tx: Tx, runId: string, ordinal: number): Promise<Outcome | undefined> =>
  (await partsOf(tx, runId).where('ordinal', '=', ordinal).select('outcome').executeTakeFirst())?.outcome;

/** By ordinal. An answer that comes with no content has been offered, and keeps what it has. */
export const countParts = (tx: Tx, runId: string, parts: Map<number, Part>): Promise<unknown> =>
  tx
    .insertInto('query_parts')
    .values([...parts].map(([ordinal, part]) => ({ ...toRow(runId, ordinal, part), is_counted: true })))
    .onConflict((conflict) =>
      conflict.columns(['run_id', 'ordinal']).doUpdateSet({
        is_counted: true,
        outcome: sql`excluded.outcome`,
        content: sql`coalesce(excluded.content, query_parts.content)`,
      }),
    )
    .execute();

export const hasResult = ({ status }: Pick<Run, 'status'>): boolean =>
  status === 'completed' || status === 'partial';

/** Nobody can read the traces' own rows once a query has failed, been cancelled or made its summary. */
export const dropUnreadRows: OnEnd = async (tx, _scope, runId) => {
  const run = await findRun(tx, 'query', runId);
  if (run && hasResult(run) && run.input.summarySql === undefined) return;
  await tx
    .updateTable('query_parts')
    .set({ content: null })
    .where('run_id', '=', runId)
    .where('ordinal', '<>', SUMMARY)
    .execute();
};

/** By ordinal, in that order. */
export async function outcomesOf(tx: Tx, runId: string): Promise<Map<number, Outcome>> {
  const query = partsOf(tx, runId).where('is_counted', '=', true).select(['ordinal', 'outcome']);
  return new Map(
    (await query.orderBy('ordinal').execute()).map(({ ordinal, outcome }) => [ordinal, outcome]),
  );
}

/** The contents of those of these parts that have rows, about a megabyte at a time and in short transactions. */
export async function* contentsOf(
  db: Database,
  scope: Scope,
  runId: string,
  outcomes: Map<number, Outcome>,
): AsyncGenerator<Content & { ordinal: number; columns: string[] }> {
  const filled = [...outcomes].filter(([, { rowCount }]) => rowCount > 0);
  let [ordinals, bytes]: [number[], number] = [[], 0];
  for (const [index, [ordinal, outcome]] of filled.entries()) {
    ordinals.push(ordinal);
    if ((bytes += outcome.bytes) < LARGE_BYTES && index < filled.length - 1) continue;
    const parts = await db.scoped(scope, (tx) =>
      partsOf(tx, runId)
        .where('ordinal', 'in', ordinals)
        .select(['ordinal', 'outcome', 'content'])
        .orderBy('ordinal')
        .execute(),
    );
    // A file that just stopped would pass for the whole result.
    if (parts.filter(({ content }) => content).length < ordinals.length) throw queryNotFound();
    for (const {
      ordinal: own,
      outcome: { columns },
      content,
    } of parts)
      yield { ordinal: own, columns, ...(content as Content) };
    [ordinals, bytes] = [[], 0];
  }
}

export const queryNotFound = (): CodedError =>
  new CodedError('query_not_found', 'This workspace has no query with that id. List the queries.');
