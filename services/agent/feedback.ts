import { randomUUID } from 'node:crypto';
import type { FeedbackRequest } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import type { Memory } from '../memory/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { refuseIf } from './requests.js';
import { findHistory, findTurn, resultOf, type History, type RunResult, type Turn } from './sessions.js';

const MAX_COMMENT_LENGTH = 500;
const MAX_EVENTS_FOR_A_RUN = 200;

const DIMENSIONS = {
  negative:
    'wrong_conclusion missed_root_cause insufficient_evidence wrong_scope too_shallow too_verbose too_slow bad_format wrong_identity other'.split(
      ' ',
    ),
  positive: 'accurate_root_cause good_evidence actionable concise fast'.split(' '),
};

export interface Receipt {
  schemaVersion: 1;
  eventId: string;
  feedbackId: string;
  idempotencyKey: string;
  idempotent: boolean;
  durableFeedbackStored: boolean;
  storageDisposition: 'stored_scoped' | 'stored_private_local';
}

export type SendFeedback = (actor: Actor, sessionId: string, request: FeedbackRequest) => Promise<Receipt>;

function checkShape(request: FeedbackRequest): void {
  const { rating, dimensions = [], eventKind = 'created', feedbackId, supersedesEventId } = request;
  const ids = [feedbackId, supersedesEventId].filter(Boolean).length;
  const allowed = rating ? DIMENSIONS[rating] : [];
  refuseIf(
    ids !== (eventKind === 'created' ? 0 : 2),
    'invalid_request',
    'feedbackId and supersedesEventId go with "replaced" and "retracted", and only with those.',
  );
  refuseIf(
    (eventKind === 'retracted') === Boolean(rating),
    'invalid_request',
    'Send a rating, unless the feedback is retracted.',
  );
  refuseIf(
    dimensions.some((name) => !allowed.includes(name)),
    'invalid_request',
    `The dimensions of this rating are: ${allowed.join(', ') || 'none'}.`,
  );
}

function turnOf(history: History, { runId, turnIndex }: FeedbackRequest): Turn {
  if (runId === undefined && turnIndex === undefined) return history.latest;
  return findTurn(history, runId ?? history.turns.find(({ sequence }) => sequence - 1 === turnIndex)?.id);
}

function requireTarget(
  { manifest }: Turn,
  result: RunResult | undefined,
  { targetKind = 'session', targetId }: FeedbackRequest,
): void {
  if (targetKind === 'session' || (targetKind === 'conclusion' && result)) return;
  const ids: Record<string, string[] | undefined> = {
    finding: result?.findings.map(({ id }) => id),
    claim: result?.claimSupport.map(({ claimId }) => claimId),
    evidence: result?.resultContract.dataEnvelopes.map(({ meta }) => meta.evidenceRefId),
    skill_note: manifest?.injections,
    injection: manifest?.injections,
  };
  refuseIf(
    !ids[targetKind]?.includes(targetId ?? ''),
    'feedback_target_not_found',
    `The run has no ${targetKind} with that targetId.`,
  );
}

/** What a run's user has said of it and not since replaced or retracted, oldest first. */
export async function standingFeedback(tx: Tx, runId: string): Promise<FeedbackRequest[]> {
  const events = await tx
    .selectFrom('agent_feedback')
    .select(['id', 'supersedes', 'body'])
    .where('run_id', '=', runId)
    .orderBy('created_at')
    .execute();
  const superseded = new Set(events.map(({ supersedes }) => supersedes));
  return events.filter(({ id, body }) => body.rating && !superseded.has(id)).map(({ body }) => body);
}

/** The log is append-only: a change of mind is an event that supersedes the last. */
export function feedbackSender({ db, memory }: { db: Database; memory: Memory }): SendFeedback {
  async function superseded(
    tx: Tx,
    { turns }: History,
    { feedbackId = '', supersedesEventId }: FeedbackRequest,
  ) {
    const events = await tx
      .selectFrom('agent_feedback')
      .selectAll()
      .where('feedback_id', '=', feedbackId)
      .where(
        'run_id',
        'in',
        turns.map(({ id }) => id),
      )
      .execute();
    const event = events.find(({ id }) => id === supersedesEventId);
    if (!event)
      throw new CodedError(
        'feedback_supersedes_not_found',
        'That feedback has no such event in this session.',
      );
    refuseIf(
      events.some(({ supersedes }) => supersedes === event.id),
      'feedback_supersedes_stale',
      'A later event has superseded that one. Name the latest.',
    );
    return event;
  }

  /** A good answer's main finding is a hint for the next question about that app. */
  async function remember(
    tx: Tx,
    actor: Actor,
    turn: Turn,
    result: RunResult | undefined,
  ): Promise<string | undefined> {
    const [finding] = result?.findings ?? [];
    if (!result || !finding) return undefined;
    const tags = [finding.category, turn.manifest?.sceneType ?? 'general'];
    const projectKey = result.identityResolutions[0]?.target;
    return memory.remember(tx, actor, {
      projectKey,
      tags,
      insight: finding.description,
      confidence: result.confidence,
      evidence: [{ runId: turn.id }],
    });
  }

  return (actor, sessionId, request) =>
    db.scoped(actor, async (tx) => {
      const history = await findHistory(tx, actor, sessionId, { lock: true });
      checkShape(request);
      const { rating, dimensions, targetKind, targetId, source } = request;
      const { eventKind = 'created', idempotencyKey = randomUUID() } = request;
      const isPrivate = history.session.setup.sources !== undefined;
      const requestHash = fingerprint([sessionId, { ...request, idempotencyKey }]);
      const receipt = (event: { id: string; feedback_id: string }, idempotent: boolean): Receipt => ({
        schemaVersion: 1,
        eventId: event.id,
        feedbackId: event.feedback_id,
        idempotencyKey,
        idempotent,
        durableFeedbackStored: true,
        storageDisposition: isPrivate ? 'stored_private_local' : 'stored_scoped',
      });

      const repeated = await tx
        .selectFrom('agent_feedback')
        .selectAll()
        .where((row) => row.and({ user_id: actor.userId, idempotency_key: idempotencyKey }))
        .executeTakeFirst();
      refuseIf(
        repeated && repeated.request_hash !== requestHash,
        'feedback_idempotency_conflict',
        'This idempotency key was used for other feedback. Send a new one.',
      );
      if (repeated) return receipt(repeated, true);

      const earlier = eventKind === 'created' ? undefined : await superseded(tx, history, request);
      const turn = earlier ? findTurn(history, earlier.run_id) : turnOf(history, request);
      const result = await resultOf(tx, turn);
      requireTarget(turn, result, request);
      const oneTooMany = await tx
        .selectFrom('agent_feedback')
        .select('id')
        .where('run_id', '=', turn.id)
        .offset(MAX_EVENTS_FOR_A_RUN - 1)
        .executeTakeFirst();
      refuseIf(oneTooMany, 'session_full', `A run takes ${MAX_EVENTS_FOR_A_RUN} feedback events.`);
      if (earlier?.memory_id && rating !== 'positive')
        await memory.judge(tx, earlier.memory_id, rating ? 'disputed' : 'rejected');

      const event = {
        id: `event-${randomUUID()}`,
        feedback_id: earlier?.feedback_id ?? `feedback-${randomUUID()}`,
      };
      const comment = isPrivate ? undefined : request.comment?.slice(0, MAX_COMMENT_LENGTH);
      await tx
        .insertInto('agent_feedback')
        .values({
          ...event,
          user_id: actor.userId,
          run_id: turn.id,
          supersedes: earlier?.id,
          is_private: isPrivate,
          idempotency_key: idempotencyKey,
          request_hash: requestHash,
          memory_id:
            rating === 'positive' && !isPrivate ? await remember(tx, actor, turn, result) : undefined,
          body: JSON.stringify({ rating, dimensions, comment, targetKind, targetId, eventKind, source }),
        })
        .execute();
      return receipt(event, false);
    });
}
