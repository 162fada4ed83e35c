import type { ConversationOutcome, Handoff } from '../../schemas/generated/agent/conversations.js';
import type { Actor } from '../access/index.js';
import type { Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { findHistory, resultOf, type RunResult } from './sessions.js';

/** The data of `analysis_completed`. */
export type Completed = RunResult & { outcome: ConversationOutcome['kind']; query: string };

/** A run's result as a conversation tells it. */
export function toOutcome(completed: Completed): ConversationOutcome {
  const { outcome: kind, query, conclusion: message, partial } = completed;
  const { resultContract, identityResolutions, analysisReceipt } = completed;
  const evidence = resultContract.dataEnvelopes.map(({ meta, display }) => ({
    id: meta.evidenceRefId,
    label: display.title,
    source: meta.source,
  }));
  const scope = analysisReceipt.traceId ? `trace ${analysisReceipt.traceId}` : 'no trace';
  const assumptions = identityResolutions.flatMap(({ warnings }) => warnings);
  return {
    kind,
    message,
    evidence,
    partial,
    ...(kind === 'needs_user_input' && { question: message }),
    ...(kind === 'recommend_full' && { handoff: { question: query, scope, assumptions, evidence } }),
  };
}

export const handoffOf = (db: Database, actor: Actor, sessionId: string): Promise<Handoff> =>
  db.scoped(actor, async (tx) => {
    const { latest } = await findHistory(tx, actor, sessionId, { kind: 'conversation' });
    const result = await resultOf(tx, latest);
    const handoff =
      result &&
      latest.outcome === 'recommend_full' &&
      toOutcome({ ...result, outcome: latest.outcome, query: latest.query }).handoff;
    if (handoff) return handoff;
    throw new CodedError(
      'FULL_ANALYSIS_NOT_RECOMMENDED',
      "The conversation's latest turn did not recommend a full analysis.",
    );
  });
