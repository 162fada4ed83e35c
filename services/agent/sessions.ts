// A session's rows, and what they mean.
import type { Selectable } from 'kysely';
import type { AnswerBody, Observability, RunFacts } from '../../schemas/generated/agent/results.js';
import type { SessionStatus } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import type { SourceSelection } from '../knowledge/index.js';
import { asId, type Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { runsOf, type Run } from '../runs/index.js';
import type { Language } from './core/wording.js';

export type Kind = Tables['agent_sessions']['kind'];
export type RunResult = AnswerBody & RunFacts;

export const PRIVATE_QUERY = '[private question]';

/** What the first question settles for the whole session. */
export interface Setup {
  language: Language;
  referenceTraceId?: string;
  /** Absent for the built-in analyst. */
  pin?: { providerId: string | null; snapshotHash: string };
  /** With these a session is private. */
  sources?: SourceSelection;
}

declare module '../platform/db/stored.js' {
  interface Stored {
    sessionSetup: Setup;
  }
}

export type Session = Selectable<Tables['agent_sessions']>;

/** A session exists for its creator alone. */
export async function findSession(
  tx: Tx,
  actor: Actor,
  id: string,
  { kind, lock = false }: { kind?: Kind; lock?: boolean } = {},
): Promise<Session> {
  const query = tx
    .selectFrom('agent_sessions')
    .selectAll()
    .where((row) => row.and({ id: asId(id), user_id: actor.userId, kind }));
  const row = await (lock ? query.forUpdate() : query).executeTakeFirst();
  if (row) return row;
  throw new CodedError(
    kind === 'conversation' ? 'CONVERSATION_NOT_FOUND' : 'SESSION_NOT_FOUND',
    'You have no such session in this workspace. Start a new one.',
  );
}

export type Turn = Pick<
  Selectable<Tables['agent_turns']>,
  'id' | 'session_id' | 'sequence' | 'request_id' | 'query' | 'outcome' | 'manifest' | 'is_settled'
> &
  Pick<Run<Kind>, 'kind' | 'status' | 'error' | 'attempt' | 'last_event_id' | 'created_at' | 'completed_at'>;

/** Oldest first, without their results, which are large. */
export const turnsOf = (tx: Tx, sessionId: string): Promise<Turn[]> =>
  tx
    .selectFrom('agent_turns')
    .innerJoin(runsOf(tx, 'analysis', 'conversation').as('runs'), 'runs.id', 'agent_turns.id')
    .select([
      'agent_turns.id',
      'session_id',
      'sequence',
      'request_id',
      'query',
      'outcome',
      'manifest',
      'is_settled',
    ])
    .select(['kind', 'status', 'error', 'attempt', 'last_event_id', 'created_at', 'completed_at'])
    .where('session_id', '=', sessionId)
    .orderBy('sequence')
    .execute();

export async function resultOf(tx: Tx, { id }: Pick<Turn, 'id'>): Promise<RunResult | undefined> {
  const row = await tx.selectFrom('agent_turns').select('result').where('id', '=', id).executeTakeFirst();
  return row?.result ?? undefined;
}

/** Results are large, so they are read one at a time, and only what `keep` makes of each stays. */
export async function mapResults<T>(
  tx: Tx,
  turns: Turn[],
  keep: (turn: Turn, result?: RunResult) => T,
): Promise<T[]> {
  const kept: T[] = [];
  for (const turn of turns) kept.push(keep(turn, turn.outcome ? await resultOf(tx, turn) : undefined));
  return kept;
}

export interface History {
  session: Session;
  turns: Turn[];
  latest: Turn;
}

export async function findHistory(...args: Parameters<typeof findSession>): Promise<History> {
  const session = await findSession(...args);
  const turns = await turnsOf(args[0], session.id);
  const latest = turns.at(-1);
  if (latest) return { session, turns, latest };
  throw new CodedError('SESSION_NOT_FOUND', "The session's runs have expired. Start a new one.");
}

export function findTurn({ turns }: Pick<History, 'turns'>, runId: string | undefined): Turn {
  const turn = turns.find(({ id }) => id === runId);
  if (turn) return turn;
  throw new CodedError('RUN_NOT_FOUND', runId ? 'The session has no run with that id.' : 'Give a runId.');
}

export function statusOf({ status, outcome }: Turn): SessionStatus {
  if (status === 'queued') return 'pending';
  if (status !== 'completed' && status !== 'partial') return status;
  if (outcome === 'dismissed') return 'cancelled';
  return outcome === 'needs_user_input' ? 'awaiting_user' : 'completed';
}

export const errorOf = ({ setup }: Session, { error }: Turn): string | undefined =>
  error ? (setup.sources ? 'The private analysis failed.' : error.message) : undefined;

export const isActive = (turn: Turn): boolean =>
  ['pending', 'running', 'awaiting_user'].includes(statusOf(turn));

export const observabilityOf = ({
  id,
  request_id,
  sequence,
}: Pick<Turn, 'id' | 'request_id' | 'sequence'>): Observability => ({
  runId: id,
  requestId: request_id,
  runSequence: sequence,
});
