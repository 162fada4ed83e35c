import type { Batch, BatchEntry, Promotion } from '../../schemas/generated/batches.js';
import type { Comparison } from '../../schemas/generated/comparisons.js';
import { requirePermission, type Actor } from '../access/index.js';
import { refuseMisspelt, refuseUnsupported, type Comparisons } from '../comparisons/index.js';
import { distinct } from '../platform/collections.js';
import type { Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { inTurn, type Turns } from '../platform/turns.js';
import type { SkillLibrary } from '../skill-library/index.js';
import { findSnapshots, insertSnapshot, readableSnapshots } from '../snapshots/index.js';
import type { Batches } from './batches.js';
import { lockEntry } from './queries.js';

interface Promoted {
  promotedSnapshots: Promotion[];
  run: Batch;
}

export interface BridgeRequest {
  ordinals?: number[];
  baselineSnapshotId?: string;
  metricKeys?: string[];
  providerId?: string | null;
  allowTraceBackfill?: boolean;
}

/** The way from a batch to snapshots and comparisons. */
export interface Promotions {
  promote(actor: Actor, runId: string, ordinals?: number[]): Promise<Promoted>;
  compare(
    actor: Actor,
    runId: string,
    request: BridgeRequest,
  ): Promise<Promoted & { comparison: Comparison }>;
}

function selected(
  { perTrace, input }: Batch,
  ordinals = perTrace.map(({ ordinal }) => ordinal),
): BatchEntry[] {
  const count = input.traceInputs.length;
  const unknown = ordinals.find((ordinal) => ordinal >= count);
  if (unknown !== undefined) {
    throw new CodedError(
      'invalid_batch_trace_request',
      `There is no ordinal ${unknown}: this batch has 0 to ${count - 1}.`,
    );
  }
  const completed = new Map(
    perTrace.filter(({ status }) => status === 'completed').map((entry) => [entry.ordinal, entry]),
  );
  return distinct(ordinals.map((ordinal) => completed.get(ordinal)));
}

interface Dependencies {
  db: Database;
  batches: Batches;
  comparisons: Comparisons;
  skillLibrary: SkillLibrary;
  longTurns: Turns;
}

export function createPromotions(dependencies: Dependencies): Promotions {
  const { db, batches, comparisons, skillLibrary, longTurns } = dependencies;

  /** A transaction for each trace keeps them short, and repeating the request completes an interrupted one. */
  async function promoteAll(actor: Actor, runId: string, entries: BatchEntry[]): Promise<Promotion[]> {
    const promoted: Promotion[] = [];
    const ids = distinct(entries.map((entry) => entry.promotedSnapshotId));
    const known = await db.scoped(actor, (tx) => readableSnapshots(tx, actor, ['', ...ids]));
    for (const { ordinal, traceId = '', input, promotedSnapshotId = '' } of entries) {
      const snapshot =
        known.get(promotedSnapshotId) ??
        (await db.scoped(actor, async (tx) => {
          const { analysed, snapshotId } = await lockEntry(tx, runId, ordinal);
          // One that another user has made private is passed over.
          if (snapshotId) return (await readableSnapshots(tx, actor, [snapshotId])).get(snapshotId);
          const created = await insertSnapshot(
            tx,
            actor,
            { runId, traceId, traceLabel: input.filename ?? input.label },
            analysed,
          );
          await tx
            .updateTable('batch_entries')
            .set({ snapshot_id: created.id })
            .where('run_id', '=', runId)
            .where('ordinal', '=', ordinal)
            .execute();
          return created;
        }));
      if (snapshot) promoted.push({ ordinal, snapshotId: snapshot.id, metrics: snapshot.metrics });
    }
    return promoted;
  }

  return {
    promote: inTurn(longTurns, async (actor, runId, ordinals) => {
      const promotedSnapshots = await promoteAll(
        actor,
        runId,
        selected(await batches.get(actor, runId), ordinals),
      );
      return { promotedSnapshots, run: await batches.get(actor, runId) };
    }),

    compare: inTurn(
      longTurns,
      async (actor, runId, { ordinals, baselineSnapshotId, metricKeys, ...rest }) => {
        refuseUnsupported(rest);
        const entries = selected(await batches.get(actor, runId), ordinals);
        // Whatever can refuse the request does so before anything is promoted.
        if (
          distinct([baselineSnapshotId, ...entries.map((entry) => entry.promotedSnapshotId ?? entry.ordinal)])
            .length < 2
        ) {
          throw new CodedError(
            'invalid_batch_trace_request',
            'A comparison needs two completed traces, or one and a baselineSnapshotId.',
          );
        }
        const named =
          baselineSnapshotId === undefined
            ? []
            : await db.scoped(actor, (tx) => findSnapshots(tx, actor, [baselineSnapshotId]));
        const held = [
          ...entries.flatMap(({ metrics }) => metrics.flatMap((metric) => metric.promotableMetricKey ?? [])),
          ...named.flatMap(({ metrics }) => metrics.map(({ key }) => key)),
        ];
        refuseMisspelt(metricKeys ?? [], held, await skillLibrary.catalog(actor));
        const unpromoted = entries
          .filter(({ promotedSnapshotId }) => !promotedSnapshotId)
          .map(({ ordinal }) => ordinal);
        if (unpromoted.length > 0) requirePermission(actor, 'analysis_result:create');

        const promoted = await promoteAll(actor, runId, entries);
        const candidateSnapshotIds = promoted.map(({ snapshotId }) => snapshotId);
        const request = {
          baselineSnapshotId: baselineSnapshotId ?? candidateSnapshotIds[0] ?? '',
          candidateSnapshotIds,
          metricKeys,
        };
        return {
          comparison: await comparisons.create(actor, request, runId),
          promotedSnapshots: promoted.filter(({ ordinal }) => unpromoted.includes(ordinal)),
          run: await batches.get(actor, runId),
        };
      },
    ),
  };
}
