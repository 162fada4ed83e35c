import { randomUUID } from 'node:crypto';
import type { AnalyzeOptions, AnalyzeRequest, RunStarted } from '../../schemas/generated/agent.js';
import type { ConversationRequest } from '../../schemas/generated/conversations.js';
import type { Actor } from '../access/index.js';
import type { Knowledge } from '../knowledge/index.js';
import { requireAi } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/index.js';
import { CodedError, hasCode, type ErrorCode } from '../platform/errors.js';
import type { Providers } from '../providers/index.js';
import type { Runs } from '../runs/index.js';
import type { Scenes } from '../scenes/index.js';
import type { Traces } from '../traces/index.js';
import { refuseIf, requireNoSceneRequest, toTask, type Task } from './requests.js';
import {
  findHistory,
  findSession,
  isActive,
  observabilityOf,
  PRIVATE_QUERY,
  turnsOf,
  type Kind,
  type Session,
  type Setup,
  type Turn,
} from './sessions.js';

const MAX_TURNS_IN_A_SESSION = 500;
/** A process that died while cancelling never says that it has let go. */
const SETTLING_MS = 30_000;

export interface StartDependencies {
  config: Config;
  db: Database;
  runs: Runs;
  traces: Traces;
  providers: Providers;
  knowledge: Knowledge;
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

type Plan = Pick<Session, 'kind' | 'trace_id' | 'setup'> & { id?: string };

const isSettling = ({ status, attempt, is_settled, completed_at }: Turn): boolean =>
  status === 'cancelled' && attempt > 0 && !is_settled && Date.now() - Number(completed_at) < SETTLING_MS;

function requireIdle(latest: Turn, isResponse: boolean): void {
  const fields = { sessionId: latest.session_id, runId: latest.id };
  const isAnswering = isResponse && latest.completed_at !== null;
  refuseIf(
    isActive(latest) && !isAnswering,
    'RUN_ALREADY_ACTIVE',
    'The session has a run that is going or waiting. Wait for it, respond, or cancel it.',
    fields,
  );
  refuseIf(
    isSettling(latest),
    'CANCELLATION_IN_PROGRESS',
    'The cancelled run is still stopping. Try again in a moment.',
    { ...fields, retryable: true },
  );
}

export function createStarter({
  config,
  db,
  runs,
  traces,
  providers,
  knowledge,
  scenes,
}: StartDependencies): Starter {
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

  async function newSetup(
    actor: Actor,
    providerId: string | null | undefined,
    options: AnalyzeOptions = {},
  ): Promise<Setup> {
    const model = await providers.resolve(actor, providerId);
    return {
      language: options.outputLanguage ?? config.agent.language,
      pin: model && { providerId: model.providerId, snapshotHash: model.snapshotHash },
      sources: await knowledge.select(actor, options),
    };
  }

  /** Returns whether the session's provider has been edited since. */
  async function checkSetup(
    actor: Actor,
    { pin, sources }: Setup,
    options: AnalyzeOptions = {},
  ): Promise<boolean> {
    const isNamed = [options.codeAwareMode, options.codebaseIds, options.knowledgeSourceIds].some(
      (option) => option !== undefined,
    );
    const now =
      isNamed || sources ? await knowledge.select(actor, isNamed ? options : { ...sources }) : undefined;
    refuseIf(
      now?.fingerprint !== sources?.fingerprint,
      'ANALYSIS_CONTEXT_CHANGED_RESTART_REQUIRED',
      "The session's sources or their consent have changed. Start a new session.",
    );
    if (!pin) return false;
    const model = await providers.resolve(actor, pin.providerId);
    refuseIf(
      !model,
      'PROVIDER_NOT_FOUND',
      "The session's model is no longer configured. Start a new session.",
    );
    return model?.snapshotHash !== pin.snapshotHash;
  }

  const open = (actor: Actor, id: string | undefined, kind: Kind): Promise<Session> | undefined =>
    id === undefined ? undefined : db.scoped(actor, (tx) => findSession(tx, actor, id, { kind }));

  /** `check` sees the session's latest turn while no other request can add one. */
  const queue = (actor: Actor, plan: Plan, task: Task, check: (latest: Turn) => void) =>
    db.scoped(actor, async (tx) => {
      const { kind, trace_id, setup } = plan;
      const sessionId = plan.id ?? `session-${randomUUID()}`;
      if (plan.id) await findSession(tx, actor, plan.id, { kind, lock: true });
      else
        await tx
          .insertInto('agent_sessions')
          .values({ id: sessionId, user_id: actor.userId, kind, trace_id, setup: JSON.stringify(setup) })
          .execute();
      const latest = plan.id ? (await turnsOf(tx, sessionId)).at(-1) : undefined;
      if (latest) check(latest);
      const sequence = (latest?.sequence ?? 0) + 1;
      refuseIf(
        sequence > MAX_TURNS_IN_A_SESSION,
        'session_full',
        `A session may have ${MAX_TURNS_IN_A_SESSION} turns. Start a new one.`,
      );

      const input = {
        sessionId,
        traceId: trace_id,
        referenceTraceId: setup.referenceTraceId,
        isPrivate: setup.sources !== undefined,
      };
      const id = await runs.startIn(tx, actor, {
        kind,
        input,
        request: input,
        afterEventId: latest?.last_event_id,
      });
      const turn = { id, sequence, request_id: actor.origin?.requestId ?? id };
      const query = JSON.stringify(setup.sources ? PRIVATE_QUERY : task.query);
      await tx
        .insertInto('agent_turns')
        .values({ ...turn, session_id: sessionId, query, pending: JSON.stringify(task) })
        .execute();
      return { sessionId, isNewSession: !plan.id, ...observabilityOf(turn) };
    });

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

      const providerSnapshotChanged = session && (await checkSetup(actor, session.setup, options));
      const setup = session?.setup ?? {
        ...(await newSetup(actor, request.providerId, options)),
        referenceTraceId,
      };
      if (setup.referenceTraceId || setup.sources?.knowledgeSourceIds.length) task.mode = 'full';
      const { sessionId, isNewSession, ...observability } = await queue(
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
          await checkSetup(actor, session.setup, options),
          'CONVERSATION_PROVIDER_SNAPSHOT_CHANGED',
          "The conversation's provider has been edited. Start a new one.",
        );
      }
      const trace_id = session ? session.trace_id : (traceId ?? null);
      await requireTrace(actor, trace_id);
      const setup = session?.setup ?? (await newSetup(actor, providerId, options));

      for (;;) {
        const older = session && (await db.scoped(actor, (tx) => findHistory(tx, actor, session.id))).latest;
        if (older && !older.completed_at) await runs.cancel(actor, older);
        try {
          const started = await queue(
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
      await checkSetup(actor, setup);
    },
  };
}
