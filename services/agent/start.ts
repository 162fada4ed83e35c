import type { ConversationRequest } from '../../schemas/generated/agent/conversations.js';
import type { AnalyzeRequest, RunStarted } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import { requireAi } from '../platform/ai-policy.js';
import type { Database } from '../platform/db/database.js';
import type { ErrorCode } from '../platform/error-codes.js';
import { CodedError, hasCode } from '../platform/errors.js';
import type { Runs } from '../runs/index.js';
import type { Scenes } from '../scenes/index.js';
import type { Traces } from '../traces/index.js';
import { refuseIf, requireNoSceneRequest, toTask } from './requests.js';
import { findHistory, findSession, type Kind, type Session } from './sessions.js';
import { checkSetup, newSetup, type SetupDependencies } from './setup.js';
import { cancelTurn, queueTurn, requireIdle } from './turn-queue.js';

export interface StartDependencies extends SetupDependencies {
  db: Database;
  runs: Runs;
  traces: Traces;
  scenes: Scenes;
}

export interface Starter {
  analyze(
    actor: Actor,
    request: AnalyzeRequest,
    options?: { isResponse: boolean },
  ): Promise<Omit<RunStarted, 'success'>>;
  converse(
    actor: Actor,
    request: ConversationRequest,
  ): Promise<{ sessionId: string; runId: string; isNewSession: boolean; traceContextAttached: boolean }>;
  /** Throws unless the session's trace and provider are still there. */
  requireResumable(actor: Actor, session: Session): Promise<void>;
}

export function createStarter(dependencies: StartDependencies): Starter {
  const { config, db, traces, scenes } = dependencies;

  async function requireTrace(
    actor: Actor,
    id: string | null | undefined,
    code: ErrorCode = 'TRACE_NOT_UPLOADED',
  ): Promise<void> {
    if (typeof id !== 'string') return;
    await traces.get(actor, id).catch((error: unknown) => {
      throw hasCode(error, 'trace_not_found') ? new CodedError(code, error.message) : error;
    });
  }

  const open = (actor: Actor, id: string | undefined, kind: Kind): Promise<Session> | undefined =>
    id === undefined ? undefined : db.scoped(actor, (tx) => findSession(tx, actor, id, { kind }));

  return {
    async analyze(actor, request, { isResponse } = { isResponse: false }) {
      requireAi(config.ai, 'agent_analyze');
      const { options, traceId, referenceTraceId } = request;
      const task = toTask(request, actor.isLocal);
      requireNoSceneRequest(task);
      refuseIf(!traceId && !request.sessionId, 'invalid_request', 'Send the traceId of an uploaded trace.');
      refuseIf(
        traceId && traceId === referenceTraceId,
        'SAME_TRACE_COMPARISON',
        'The reference must be another trace.',
      );
      const session = await open(actor, request.sessionId, 'analysis');
      if (session) {
        refuseIf(
          traceId && traceId !== session.trace_id,
          'TRACE_ID_MISMATCH',
          'The session is about another trace. Start a new one.',
        );
        refuseIf(
          referenceTraceId && referenceTraceId !== session.setup.referenceTraceId,
          'REFERENCE_TRACE_ID_MISMATCH',
          'The session has another reference trace, or none. Start a new one.',
        );
      }
      const trace_id = session?.trace_id ?? traceId ?? '';
      await requireTrace(actor, trace_id);
      await requireTrace(
        actor,
        session?.setup.referenceTraceId ?? referenceTraceId,
        'REFERENCE_TRACE_NOT_UPLOADED',
      );
      if (task.smart?.selection) await scenes.checkSelection(actor, trace_id, task.smart.selection);

      const providerSnapshotChanged =
        session && (await checkSetup(dependencies, actor, session.setup, options));
      const setup = session?.setup ?? {
        ...(await newSetup(dependencies, actor, request.providerId, options)),
        referenceTraceId,
      };
      if (setup.referenceTraceId || setup.sources?.knowledgeSourceIds.length) task.mode = 'full';
      const { sessionId, isNewSession, ...observability } = await queueTurn(
        dependencies,
        actor,
        { id: session?.id, kind: 'analysis', trace_id, setup },
        task,
        (latest) => requireIdle(latest, isResponse),
      );
      const message = session
        ? 'The run is queued, with the provider and language that the session began with.'
        : 'The run is queued.';
      return {
        sessionId,
        isNewSession,
        ...observability,
        observability,
        message,
        architecture: 'agent-driven',
        providerSnapshotChanged,
      };
    },

    async converse(actor, { query = '', sessionId, traceId, providerId, options = {} }) {
      requireAi(config.ai, 'agent_analyze');
      refuseIf(options.preset, 'UNSUPPORTED_ANALYZE_PRESET', 'A conversation has no presets. Use /analyze.');
      const task = toTask({ query, options: { ...options, analysisMode: 'fast' } }, actor.isLocal);
      const session = await open(actor, sessionId, 'conversation');
      if (session) {
        const { language, pin } = session.setup;
        refuseIf(
          traceId && traceId !== session.trace_id,
          'CONVERSATION_TRACE_CHANGED',
          'A conversation keeps the trace that it began with. Start a new one.',
        );
        refuseIf(
          (options.outputLanguage ?? language) !== language,
          'CONVERSATION_LANGUAGE_CHANGED',
          'A conversation keeps its language. Start a new one.',
        );
        refuseIf(
          providerId !== undefined && providerId !== (pin?.providerId ?? null),
          'CONVERSATION_PROVIDER_CHANGED',
          'A conversation keeps its provider. Start a new one.',
        );
        refuseIf(
          await checkSetup(dependencies, actor, session.setup, options),
          'CONVERSATION_PROVIDER_SNAPSHOT_CHANGED',
          "The conversation's provider has been edited. Start a new one.",
        );
      }
      const trace_id = session ? session.trace_id : (traceId ?? null);
      await requireTrace(actor, trace_id);
      const setup = session?.setup ?? (await newSetup(dependencies, actor, providerId, options));

      for (;;) {
        const older = session && (await db.scoped(actor, (tx) => findHistory(tx, actor, session.id))).latest;
        if (older && !older.completed_at) await cancelTurn(dependencies, actor, session, older);
        try {
          const started = await queueTurn(
            dependencies,
            actor,
            { id: session?.id, kind: 'conversation', trace_id, setup },
            task,
            (latest) => refuseIf(!latest.completed_at, 'RUN_ALREADY_ACTIVE', 'Another turn came between.'),
          );
          return {
            sessionId: started.sessionId,
            runId: started.runId,
            isNewSession: started.isNewSession,
            traceContextAttached: trace_id !== null,
          };
        } catch (error) {
          // Of two turns sent together, the later cancels the earlier.
          if (!hasCode(error, 'RUN_ALREADY_ACTIVE')) throw error;
        }
      }
    },

    async requireResumable(actor, { trace_id, setup }) {
      await requireTrace(actor, trace_id);
      await checkSetup(dependencies, actor, setup);
    },
  };
}
