import { randomUUID } from 'node:crypto';
import type {
  Baseline,
  BaselineMetrics,
  ThresholdRequest,
  ThresholdResult,
  ThresholdRun,
  ThresholdStatus,
} from '../../schemas/generated/baselines.js';
import type { Actor } from '../access/index.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { newestFirst, withinBytes, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { admitBytes } from '../quotas/index.js';
import { baselineNotFound, bounded, findBaseline } from './baselines.js';
import { applyThresholds } from './thresholds.js';

export interface ThresholdRuns {
  evaluate(
    actor: Actor,
    request: ThresholdRequest,
  ): Promise<{ runId: string; skipReason?: string; result: ThresholdResult }>;
  list(
    actor: Actor,
    filter: PageRequest & { gateId?: string; status?: ThresholdStatus; ciSource?: string },
  ): Promise<{ runs: ThresholdRun[]; count: number; nextCursor?: string }>;
  get(actor: Actor, runId: string): Promise<ThresholdRun>;
}

async function metricsOf(
  tx: Tx,
  { kind, metrics, baselineId }: ThresholdRequest['candidate'],
): Promise<BaselineMetrics> {
  if (kind === 'trace' && metrics) return metrics;
  if (kind === 'trace' || baselineId === undefined) {
    throw new CodedError(
      'invalid_request',
      `A candidate of kind ${kind} needs ${kind === 'trace' ? 'metrics' : 'a baselineId'}.`,
    );
  }
  const baseline = await findBaseline(tx, baselineId);
  if (!baseline) throw baselineNotFound(baselineId);
  return baseline.metrics ?? [];
}

function outcome(
  { rules, candidate }: ThresholdRequest,
  base: Baseline | undefined,
  metrics: BaselineMetrics,
): Pick<ThresholdResult, 'status' | 'skipReason' | 'rule' | 'diff'> {
  if (base?.status !== 'published')
    return { status: 'skipped', skipReason: base ? `baseline_status_${base.status}` : 'baseline_not_found' };
  const { status, rule, ...deltas } = applyThresholds(base.metrics ?? [], metrics, rules);
  const { kind, traceId, baselineId } = candidate;
  return {
    status,
    rule,
    diff: { baseBaselineId: base.baselineId, candidate: { kind, traceId, baselineId }, ...deltas },
  };
}

export function createThresholdRuns({ db }: { db: Database }): ThresholdRuns {
  return {
    evaluate: (actor, request) =>
      db.scoped(actor, async (tx) => {
        bounded(request);
        const { gateId, baselineId, ciSource, ciContext, candidate, rules } = request;
        const base = await findBaseline(tx, baselineId);
        const metrics = await metricsOf(tx, candidate);
        const shared = {
          schemaVersion: 1 as const,
          source: 'ci-gate',
          createdAt: Date.now(),
          gateId,
          baselineId,
        };
        const result = { ...shared, ...outcome(request, base, metrics) };
        const run: ThresholdRun = {
          ...shared,
          runId: `gate-run-${randomUUID()}`,
          baselineStatus: base?.status,
          ciSource,
          ciContext,
          authSubject: actor.userId,
          candidateSnapshot: { ...candidate, metrics },
          rulesSnapshot: rules,
          result,
        };
        const row = {
          id: run.runId,
          user_id: actor.userId,
          gate_id: gateId,
          status: result.status,
          ci_source: ciSource,
          body: JSON.stringify(run),
        };
        await tx.insertInto('threshold_runs').values(row).execute();
        await admitBytes(tx, actor, Buffer.byteLength(row.body));
        return { runId: run.runId, skipReason: result.skipReason, result };
      }),

    list: (actor, { gateId: gate_id, status, ciSource: ci_source, ...page }) =>
      db.scoped(actor, async (tx) => {
        const all = tx.selectFrom('threshold_runs').where((row) => row.and({ gate_id, status, ci_source }));
        const sizes = await newestFirst(all.select(['id', 'created_at', 'size_bytes']), page);
        const { rows, nextCursor } = withinBytes(sizes, ({ size_bytes }) => size_bytes);
        const wanted = all
          .select(['id', 'created_at', 'body'])
          .where('id', 'in', ['', ...rows.map(({ id }) => id)]);
        const runs = (await newestFirst(wanted, { limit: rows.length })).rows.map(({ body }) => body);
        return { runs, count: runs.length, nextCursor };
      }),

    async get(actor, runId) {
      const row = await db.scoped(actor, (tx) =>
        tx.selectFrom('threshold_runs').select('body').where('id', '=', asId(runId)).executeTakeFirst(),
      );
      if (!row)
        throw new CodedError(
          'gate_run_not_found',
          'This workspace has no evaluation with that id. List /api/ci/gate-runs.',
        );
      return row.body;
    },
  };
}
