import type { ColumnType, Generated } from 'kysely';
import type { RunManifest } from '../../../../schemas/generated/agent/results.js';
import type { FeedbackRequest, Focus } from '../../../../schemas/generated/agent/sessions.js';
import type { Json, OwnedRow, WorkspaceRow } from './rows.js';

type Later<T> = ColumnType<T | null, string | undefined, string | null>;

export interface AgentTables {
  agent_sessions: OwnedRow & {
    kind: 'analysis' | 'conversation';
    trace_id: string | null;
    setup: Json<unknown>;
    focus: ColumnType<Focus[], never, string>;
  };
  /** One for each of a session's runs, with the run's id. */
  agent_turns: WorkspaceRow & {
    id: string;
    session_id: string;
    sequence: number;
    request_id: string;
    /** As it may be shown. It is JSON because a text column refuses some characters. */
    query: Json<string>;
    /** The request, until the job has taken it. */
    pending: Later<unknown>;
    outcome: 'answered' | 'needs_user_input' | 'recommend_full' | 'dismissed' | null;
    result: Later<unknown>;
    manifest: Later<RunManifest>;
    /** Its job has let go, which can be later than the run's end. */
    is_settled: Generated<boolean>;
  };
  agent_feedback: OwnedRow & {
    run_id: string;
    feedback_id: string;
    supersedes: string | null;
    idempotency_key: string;
    request_hash: string;
    is_private: boolean;
    memory_id: string | null;
    body: Json<FeedbackRequest>;
  };
  issue_attestations: WorkspaceRow & { digest: string; run_id: string; expires_at: Date };
}
