import type { DataEnvelope } from '../../schemas/generated/skills.js';
import type { Actor } from '../access/index.js';
import type { Catalog } from '../analysis/skills/catalog.js';
import type { Knowledge } from '../knowledge/index.js';
import type { Memory } from '../memory/index.js';
import type { Config } from '../platform/config.js';
import type { Database, Tx } from '../platform/db/database.js';
import type { ErrorCode } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';
import type { Model, ModelUsage } from '../platform/models/model.js';
import type { Providers } from '../providers/index.js';
import { eventsOfType, type RunContext } from '../runs/index.js';
import type { Scenes } from '../scenes/index.js';
import { answer, conclude, type Answer } from './core/answer.js';
import { Inquiry } from './core/inquiry.js';
import { withOverlays, type Generation } from './core/overlays.js';
import type { Question } from './core/question.js';
import { strategiesFor } from './core/strategies.js';
import { activeApps } from './core/workbench.js';
import { describeFocus } from './focus.js';
import type { Guidance } from './guidance.js';
import { openJournal, type Journal } from './journal.js';
import { publish } from './publish.js';
import { manifestOf } from './receipt.js';
import type { Task } from './requests.js';
import type { AgentEvent, AgentJob } from './run-kind.js';
import { findHistory, findTurn, mapResults, type History } from './sessions.js';
import { smartDraft } from './smart.js';
import { forgetQuestion } from './turn-queue.js';
import { openWorkbench, type WorkbenchDependencies } from './workbench.js';

const REMEMBERED_TURNS = 6;
const INTERRUPTED = {
  reason: 'execution_error',
  code: 'run_interrupted',
  message:
    'The server stopped during this run. It was not repeated, so that the model is not paid twice. Ask again.',
  retryable: true,
} as const;

export interface JobDependencies extends WorkbenchDependencies {
  config: Config;
  db: Database;
  providers: Providers;
  knowledge: Knowledge;
  memory: Memory;
  scenes: Scenes;
  overlays: { inForce(actor: Actor, catalog: Catalog, guidance: Guidance): Promise<Generation> };
}

export function agentJob(dependencies: JobDependencies, guidance: Guidance): AgentJob {
  const { config, db, log, providers, knowledge, memory, overlays, scenes } = dependencies;

  async function questionOf(
    actor: Actor,
    task: Task,
    { session, turns }: History,
    { workbench: { catalog, current }, signal }: Inquiry,
    model?: Model,
  ): Promise<Question> {
    const earlier = turns.filter(({ outcome }) => outcome).slice(-REMEMBERED_TURNS);
    const recall = (tx: Tx) =>
      mapResults(tx, earlier, ({ query, manifest }, result) => ({
        query,
        answer: result?.conclusion ?? '',
        skillIds: manifest?.skills.map(({ skillId }) => skillId) ?? [],
      }));
    const { query, mode, packageName, range } = task;
    const question: Question = {
      query,
      mode,
      packageName,
      range,
      language: session.setup.language,
      isConversation: session.kind === 'conversation',
      history: earlier.length > 0 ? await db.scoped(actor, recall) : [],
    };
    if (!model) return question;
    const remembered = await memory.recall(actor, {
      projectKey: packageName,
      text: query,
      findProjects: current && (() => activeApps(current, signal)),
    });
    return {
      ...question,
      guidance: strategiesFor(query, await guidance.strategies(), catalog, task.blockedStrategyIds),
      context: {
        selection: task.selection,
        clientTables: task.traceContext,
        userLookedAt: describeFocus(session.focus) || undefined,
        rememberedFromOtherTraces: remembered.map(({ insight }) => insight),
      },
    };
  }

  /** The evidence of an attempt that died. */
  async function loggedEvidence({ actor, run }: RunContext): Promise<DataEnvelope[]> {
    const events = await db.scoped(actor, (tx) => eventsOfType(tx, run, 'data'));
    return events.flatMap(({ data }) => data.envelope);
  }

  async function work(
    context: RunContext<AgentEvent>,
    journal: Journal,
    history: History,
    task: Task,
  ): Promise<'completed' | 'partial'> {
    const { run, signal } = context;
    const { session } = history;
    const { pin, sources, referenceTraceId, language } = session.setup;
    const actor = { ...context.actor, isLocal: task.isLocal };
    const turn = findTurn(history, run.id);
    journal.speak(language);
    journal.emit('record_question', { query: turn.query });
    journal.emit('progress', { phase: 'analyzing', message: 'Looking at the trace.' });

    const model = pin && !task.smart ? await providers.resolve(actor, pin.providerId) : undefined;
    if (pin && !task.smart && !model)
      throw new CodedError('PROVIDER_NOT_FOUND', "The session's model is no longer configured.");
    const workbench = {
      ...(await openWorkbench(dependencies, actor, { traceId: session.trace_id, referenceTraceId })),
      sources: sources && knowledge.open(actor, sources),
    };
    const inquiry = new Inquiry(workbench, signal, journal.emit);
    const question = withOverlays(
      await questionOf(actor, task, history, inquiry, model),
      await overlays.inForce(actor, workbench.catalog, guidance),
      workbench.catalog,
    );
    const onUsage = (usage: ModelUsage): void =>
      void providers
        .recordUsage(actor, usage)
        .catch((err: unknown) => log.error({ err }, 'usage was not recorded'));

    if (task.smart) await journal.flush();
    const smart = task.smart && (await smartDraft(scenes, context, inquiry, task.smart, language));
    let result: Answer;
    if (smart) result = conclude(inquiry, smart.draft, language);
    else if (run.attempt === 1 || (!model && task.query))
      result = await answer(inquiry, question, model, { ...config.agent.budget, onUsage });
    else {
      inquiry.evidence.add(await loggedEvidence(context));
      result = conclude(inquiry, { kind: 'answered', text: '', rounds: 0, stop: INTERRUPTED }, language);
    }

    const { stop } = result;
    if (stop)
      journal.emit('degraded', {
        module: 'model',
        fallback: 'evidence_so_far',
        message: stop.message,
        error: stop.code,
        retryable: stop.retryable,
      });
    if (stop && inquiry.evidence.all().length === 0)
      throw new CodedError(stop.code as ErrorCode, stop.message);

    const status = stop ? 'partial' : 'completed';
    const finished = {
      actor,
      session,
      turn,
      inquiry,
      question,
      answer: result,
      requestedMode: task.requestedMode,
      timeline: journal.timeline,
      smartScenePreview: smart?.preview,
      manifest: manifestOf(run.id, inquiry, question, model),
    };
    await journal.finish(status, async (tx) => [...(await publish(tx, finished)), ...(smart?.closing ?? [])]);
    return status;
  }

  return async (context) => {
    const { actor, run } = context;
    const journal = openJournal(context);
    try {
      const { history, task } = await db.scoped(actor, async (tx) => {
        const { session_id, pending } = await tx
          .selectFrom('agent_turns')
          .select(['session_id', 'pending'])
          .where('id', '=', run.id)
          .$narrowType<{ pending: Task }>()
          .executeTakeFirstOrThrow();
        return { history: await findHistory(tx, actor, session_id), task: pending };
      });
      if (history.session.setup.sources) await forgetQuestion(db, actor, run.id);
      return await work(context, journal, history, task);
    } catch (error) {
      // What led to a failure belongs in the log before it.
      await journal.flush().catch(() => undefined);
      throw error;
    } finally {
      await db.scoped(actor, (tx) =>
        tx.updateTable('agent_turns').set({ is_settled: true }).where('id', '=', run.id).execute(),
      );
    }
  };
}
