import type { Batch, BatchEntry, SlowTail } from '../../schemas/generated/batches.js';
import type { Analysed } from '../analysis/skills/present.js';
import type { Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { reportIdOf, reportUrl } from '../reports/index.js';
import { eventsOfType, findRun, type Run } from '../runs/index.js';
import { aggregate } from './core/aggregate.js';

export const KIND = 'batch';

export async function findBatchRun(tx: Tx, id: string): Promise<Run<'batch'>> {
  const run = await findRun(tx, KIND, id);
  if (run) return run;
  // Existing clients read this code from `error`.
  throw new CodedError('batch_trace_run_not_found', 'batch_trace_run_not_found', {
    details: 'This workspace has no batch with that id. List the batches.',
  });
}

export async function entriesOf(tx: Tx, runId: string): Promise<BatchEntry[]> {
  const query = tx
    .selectFrom('batch_entries')
    .select(['entry', 'snapshot_id'])
    .where('run_id', '=', runId)
    .orderBy('ordinal');
  return (await query.execute()).map(({ entry, snapshot_id }) => ({
    ...entry,
    promotedSnapshotId: snapshot_id ?? undefined,
  }));
}

/** It took profiles to find, so it is kept, as an event of the run. */
export async function slowTailOf(tx: Tx, id: string): Promise<SlowTail | undefined> {
  const [event] = await eventsOfType(tx, { id, kind: KIND }, 'slow_tail_explained');
  return event?.data.slowTail;
}

/** Locks the entry, so that two promotions of it take turns. */
export async function lockEntry(
  tx: Tx,
  runId: string,
  ordinal: number,
): Promise<{ analysed: Analysed; snapshotId: string | null }> {
  const row = await tx
    .selectFrom('batch_entries')
    .select(['analysis', 'snapshot_id'])
    .where('run_id', '=', runId)
    .where('ordinal', '=', ordinal)
    .forUpdate()
    .$narrowType<{ analysis: Analysed }>()
    .executeTakeFirstOrThrow();
  return { analysed: row.analysis, snapshotId: row.snapshot_id };
}

/** The aggregate is derived on every read, so it is right for a batch that is running or was cancelled. */
export async function toBatch(tx: Tx, run: Run<'batch'>): Promise<Batch> {
  const scope = { tenantId: run.tenant_id, workspaceId: run.workspace_id };
  const perTrace = await entriesOf(tx, run.id);
  const reportId = await reportIdOf(tx, run.id);
  const comparison = await tx
    .selectFrom('comparisons')
    .select('id')
    .where('batch_id', '=', run.id)
    .orderBy('created_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return {
    schemaVersion: 'batch_trace_run@1',
    id: run.id,
    ...scope,
    createdBy: run.user_id,
    createdAt: run.created_at.getTime(),
    startedAt: run.started_at?.getTime(),
    completedAt: run.completed_at?.getTime(),
    status: run.status,
    error: run.error ?? undefined,
    input: run.input,
    perTrace,
    aggregate: {
      ...aggregate(perTrace, run.input.traceInputs.length, run.input.groupBy),
      slowTail: await slowTailOf(tx, run.id),
    },
    report: reportId === undefined ? undefined : { reportId, reportUrl: reportUrl(scope, reportId) },
    comparisonId: comparison?.id,
  };
}
