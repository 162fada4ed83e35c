import type { RunManifest } from '../../schemas/generated/agent/results.js';
import type { Actor } from '../access/index.js';
import { reportDraft } from '../analysis/records/drafts.js';
import {
  completionDrafts,
  conclusionDrafts,
  draftsOf,
  type Recorders,
} from '../analysis/records/work-log.js';
import type { Database } from '../platform/db/database.js';
import { reportIdOf, type ReportSource } from '../reports/index.js';
import type { Run, RunContext, RunEvent, RunKind } from '../runs/index.js';
import { STORY_RECORDERS, type StoryEvent } from '../scenes/core/index.js';
import type { InquiryEvent } from './core/fieldwork.js';
import type { Completed } from './outcome.js';
import type { Kind, RunResult } from './sessions.js';

export type AgentEvent =
  | InquiryEvent
  | StoryEvent
  | ['record_question', { query: string }]
  | ['record_manifest', RunManifest]
  | ['degraded', { module: string; fallback: string; message: string; error?: string; retryable?: boolean }]
  | ['answer_token', { token: string }]
  | ['conclusion', { conclusion: string; durationMs: number; turns: number }]
  | ['snapshot_created', { snapshotId: string }]
  | ['analysis_completed', Completed];

export type AgentJob = (context: RunContext<AgentEvent>) => Promise<'completed' | 'partial'>;

interface AgentRun {
  input: { sessionId: string; traceId: string | null; referenceTraceId?: string; isPrivate: boolean };
  events: AgentEvent;
  result: RunResult;
}

declare module '../platform/db/stored.js' {
  interface RunKinds {
    analysis: AgentRun;
    conversation: AgentRun;
  }
}

const RECORDERS: Recorders<AgentEvent> = {
  ...STORY_RECORDERS,
  record_question: ({ query }) => [{ kind: 'message', label: 'user', body: query }],
  record_manifest: (data) => [
    { kind: 'configuration', label: 'manifest', body: { ...data, runId: undefined } },
  ],
  thought: ({ thought }) => [{ kind: 'message', label: 'reasoning', body: thought }],
  analysis_completed: (data, type) => [
    ...conclusionDrafts(data.conclusion, data.claimSupport),
    ...completionDrafts(data, type),
  ],
  // These spell out again what `analysis_completed` holds. They would outlive its exclusion.
  answer_token: () => [],
  conclusion: () => [],
};

export const agentKind = (
  db: Database,
  job: AgentJob,
  answers: ReportSource,
): RunKind<'analysis'> & RunKind<'conversation'> => ({
  job,
  replay: {
    readers: 'creator',
    sessionOf: ({ input }: Run<Kind>) => ({ harness: 'agent', session_id: input.sessionId }),
    open: (actor: Actor, run: Run<Kind>) =>
      async function* (event: RunEvent<Kind>) {
        yield* draftsOf(RECORDERS, event);
        if (event.type === 'analysis_completed' && (await db.scoped(actor, (tx) => reportIdOf(tx, run.id))))
          yield reportDraft(await answers.page(actor, run.id));
      },
  },
});
