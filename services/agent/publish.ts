import type { RunManifest } from '../../schemas/generated/agent/results.js';
import type { Snapshot } from '../../schemas/generated/snapshots.js';
import type { Actor } from '../access/index.js';
import { pick } from '../platform/collections.js';
import type { Tx } from '../platform/db/database.js';
import { publishReport, reportUrl } from '../reports/index.js';
import type { AgentEvent } from './run-kind.js';
import { insertSnapshot } from '../snapshots/index.js';
import type { Answer } from './core/answer.js';
import { hasMeasured } from './core/findings.js';
import type { Inquiry } from './core/inquiry.js';
import type { Question } from './core/question.js';
import { toAnswerBody } from './core/result.js';
import { comparisonSection } from './core/write-up.js';
import { receiptOf } from './receipt.js';
import { observabilityOf, type RunResult, type Session, type Turn } from './sessions.js';

export interface Finished {
  actor: Actor;
  session: Session;
  turn: Turn;
  inquiry: Inquiry;
  question: Question;
  answer: Answer;
  manifest: RunManifest;
  requestedMode: string;
  /** The progress and tool calls that the stream has told. */
  timeline: RunResult['conversationTimeline'];
  smartScenePreview?: RunResult['smartScenePreview'];
}

/** The run's main Skill, with the metrics of its others, so that two answers can be compared. */
function snapshotOf(
  tx: Tx,
  { actor, session, turn, inquiry }: Finished,
  overrides: Partial<Snapshot>,
): Promise<Snapshot> | undefined {
  const calls = inquiry.skillCalls.filter(({ side }) => side === 'current');
  const main = calls.find(hasMeasured) ?? calls[0];
  const trace = inquiry.workbench.current;
  if (!main || !trace) return undefined;
  const all = [main, ...calls].flatMap(({ analysed }) => analysed.metrics);
  const metrics = all.filter(({ key }, index) => all.findIndex((other) => other.key === key) === index);
  const origin = { runId: turn.id, traceId: trace.id, traceLabel: trace.filename };
  return insertSnapshot(
    tx,
    actor,
    origin,
    { ...main.analysed, metrics },
    { sessionId: session.id, userQuery: turn.query, visibility: 'private', ...overrides },
  );
}

/** Stores a run's result, report and snapshot, and returns the events that tell of them. */
export async function publish(tx: Tx, finished: Finished): Promise<AgentEvent[]> {
  const { actor, session, turn, inquiry, question, answer, manifest } = finished;
  const body = toAnswerBody(inquiry, answer, turn.sequence > 1);
  const { conclusion, conclusionContract, claimSupport, claimVerificationResult } = body;
  const isAnalysis = session.kind === 'analysis';
  const snapshot = isAnalysis
    ? await snapshotOf(tx, finished, { conclusionContract, claimSupport, claimVerificationResult })
    : undefined;
  const reportId = isAnalysis ? await publishReport(tx, actor, 'answer', turn.id) : undefined;
  const outputs = { reportUrl: reportId && reportUrl(actor, reportId), resultSnapshotId: snapshot?.id };
  const run = {
    runId: turn.id,
    sessionId: session.id,
    mode: finished.requestedMode,
    outputs: { reportId, ...outputs },
  };

  const result: RunResult = {
    ...body,
    ...outputs,
    totalDurationMs: Date.now() - turn.created_at.getTime(),
    terminalRunStatus: 'completed',
    observability: observabilityOf(turn),
    conversationTimeline: finished.timeline,
    analysisReceipt: receiptOf(run, inquiry, question, manifest, body),
    smartScenePreview: finished.smartScenePreview,
    comparisonReportSection: comparisonSection(inquiry, question.language),
  };
  await tx
    .updateTable('agent_turns')
    .set({ outcome: answer.kind, result: JSON.stringify(result), manifest: JSON.stringify(manifest) })
    .where('id', '=', turn.id)
    .execute();

  const created = snapshot && {
    snapshotId: snapshot.id,
    ...pick(snapshot, 'status', 'sceneType', 'visibility', 'createdAt', 'traceId'),
    metricCount: snapshot.metrics.length,
    evidenceRefCount: snapshot.evidenceRefs.length,
    sessionId: session.id,
    reportId,
  };
  return [
    ['progress', { phase: 'concluding', message: 'Every number has been checked.' }],
    ['record_manifest', manifest],
    // Whole, because no word of an answer is shown before its numbers are checked.
    ['answer_token', { token: conclusion }],
    ['conclusion', { conclusion, durationMs: result.totalDurationMs, turns: result.rounds }],
    ...(created ? [['snapshot_created', created] satisfies AgentEvent] : []),
    ['analysis_completed', { ...result, outcome: answer.kind, query: turn.query }],
  ];
}
