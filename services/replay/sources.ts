// How each kind of run's events become records.
import type { Batch } from '../../schemas/generated/batches.js';
import type { GateRequest } from '../../schemas/generated/gates/gates.js';
import type { Actor } from '../access/index.js';
import * as replayRecords from '../analysis/records/drafts.js';
import type { RecordDraft } from '../analysis/records/drafts.js';
import { agentDrafts } from '../analysis/records/work-log.js';
import type { Analysed } from '../analysis/skills/present.js';
import { batchAnswer } from '../batches/core/index.js';
import type { Batches } from '../batches/index.js';
import { gateDrafts, looseBuild, type GateResult, type GateSide } from '../gates/core/index.js';
import { findBuild, type Gates } from '../gates/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import { hasCode } from '../platform/errors.js';
import { reportIdOf, type Reports } from '../reports/index.js';
import { hasEnded, type Run } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import type { LogRow } from './readable-runs.js';

const { eventDraft, reportDraft, skillDrafts, traceSession } = replayRecords;

export interface SourceDependencies {
  db: Database;
  skills: Skills;
  batches: Batches;
  gates: Gates;
  reports: Reports;
}

type Reading = SourceDependencies & { actor: Actor; run: Run; signal: AbortSignal };

/** The records of one event. They depend on no other, so a run can be read from any event on. */
export type RecordSource = (event: LogRow) => AsyncIterable<RecordDraft>;

function progressDraft({ type, data }: LogRow): RecordDraft {
  const { traceId } = data as { traceId?: string };
  return eventDraft(type, data, traceId === undefined ? undefined : traceSession(traceId));
}

const batchSource = ({ db, batches, actor, run }: Reading): RecordSource =>
  async function* (event) {
    if (event.type === 'trace_finished') {
      const { entry, analysis } = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('batch_entries')
          .select(['entry', 'analysis'])
          .where('run_id', '=', run.id)
          .where('ordinal', '=', (event.data as { ordinal: number }).ordinal)
          .executeTakeFirstOrThrow(),
      );
      const { skillId, params } = run.input as Batch['input'];
      const call = { skillId, params, traceId: entry.traceId ?? '', filename: entry.input.filename };
      yield* skillDrafts(call, (analysis as Analysed | null) ?? entry.error ?? '');
    }
    if (event.id === run.last_event_id && hasEnded(run)) {
      const body = batchAnswer(await batches.get(actor, run.id));
      yield { kind: 'conclusion', label: 'batch', body, rests_on: ['tools'] };
      yield reportDraft(await batches.page(actor, run.id));
    }
    yield progressDraft(event);
  };

/** A build that has been deleted since has no evidence left to give. */
async function sidesOf(tx: Tx, request: GateRequest, baselineBuildIds?: string[]): Promise<GateSide[]> {
  const sides: GateSide[] = [];
  for (const side of ['baseline', 'candidate'] as const) {
    const { buildId, traceIds } = request[side];
    if (traceIds) {
      sides.push({ side, build: {}, ...looseBuild(traceIds) });
      continue;
    }
    for (const id of buildId === undefined ? (baselineBuildIds ?? []) : [buildId]) {
      try {
        const { commit, branch, device, benchmarks } = await findBuild(tx, id);
        sides.push({ side, build: { id, commit, branch }, device, benchmarks });
      } catch (error) {
        if (!hasCode(error, 'build_not_found')) throw error;
      }
    }
  }
  return sides;
}

const gateSource = ({ db, gates, skills, actor, run, signal }: Reading): RecordSource =>
  async function* (event) {
    if (event.type !== 'gate_decided') yield progressDraft(event);
    if (event.id !== run.last_event_id || !hasEnded(run)) return;
    const request = run.input as GateRequest;
    const decided = await db.scoped(actor, async (tx) => {
      const row = await tx
        .selectFrom('gate_results')
        .select('result')
        .where('run_id', '=', run.id)
        .executeTakeFirst();
      const result = row?.result as (GateResult & { baselineBuildIds?: string[] }) | undefined;
      return result && { result, sides: await sidesOf(tx, request, result.baselineBuildIds) };
    });
    if (decided) yield* gateDrafts(decided.result, request, decided.sides, skills.analyser(actor, signal));
    yield reportDraft(await gates.report(actor, run.id, 'html'));
  };

async function agentSource({ db, reports, actor, run }: Reading): Promise<RecordSource> {
  const rows = await db.scoped(actor, (tx) =>
    tx
      .selectFrom('run_events')
      .select('type')
      .distinct()
      .where('run_id', '=', run.id)
      .where('id', '<=', run.last_event_id)
      .execute(),
  );
  const types = new Set(rows.map(({ type }) => type));
  return async function* ({ type, data }) {
    yield* agentDrafts(type, data, types);
    const reportId =
      type === 'analysis_completed' && (await db.scoped(actor, (tx) => reportIdOf(tx, run.id)));
    if (reportId) yield reportDraft(await reports.page(actor, reportId));
  };
}

export function sourceFor(reading: Reading): RecordSource | Promise<RecordSource> {
  if (reading.run.kind === 'batch') return batchSource(reading);
  return reading.run.kind === 'gate' ? gateSource(reading) : agentSource(reading);
}
