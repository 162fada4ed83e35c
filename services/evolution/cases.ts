// Feedback as cases. Nothing is copied, so a case goes with its run, its trace or its rating.
import { sql } from 'kysely';
import type { RunManifest } from '../../schemas/generated/agent/results.js';
import type { Setup, Task } from '../agent/index.js';
import { distinct, groupBy } from '../platform/collections.js';
import type { Tx } from '../platform/db/database.js';

const MAX_RATINGS_READ = 2000;

export interface RatedRun {
  runId: string;
  /** One negative rating outweighs any praise. */
  isNegative: boolean;
  dimensions: string[];
  manifest: RunManifest | null;
}

/** A rated run that can be asked again. */
export interface Case extends RatedRun {
  manifest: RunManifest;
  sessionId: string;
  traceId: string;
  traceHash: string;
  isConversation: boolean;
  setup: Setup;
  task: Task;
}

export const isCase = (run: RatedRun): run is Case => 'task' in run;

/** The runs that are not private and whose rating stands, in the order in which they were rated. */
export async function ratedRuns(tx: Tx): Promise<RatedRun[]> {
  const ratings = await tx
    .selectFrom('agent_feedback as rating')
    .leftJoin('agent_feedback as later', 'later.supersedes', 'rating.id')
    .innerJoin('agent_turns as turn', 'turn.id', 'rating.run_id')
    .innerJoin('agent_sessions as session', 'session.id', 'turn.session_id')
    .leftJoin('traces', 'traces.id', 'session.trace_id')
    .leftJoin('traces as reference', (join) =>
      join.on('reference.id', '=', sql<string>`session.setup ->> 'referenceTraceId'`),
    )
    .select(['rating.run_id', 'rating.body', 'turn.manifest', 'turn.sequence', 'turn.session_id'])
    .select([
      'session.kind',
      'session.setup',
      'traces.id as traceId',
      'traces.sha256',
      'reference.id as referenceId',
    ])
    .select('turn.pending as task')
    .where('rating.is_private', '=', false)
    .where('later.id', 'is', null)
    .orderBy('rating.created_at', 'desc')
    .orderBy('rating.id')
    .limit(MAX_RATINGS_READ)
    .execute();
  const standing = ratings.filter(({ body }) => body.rating).reverse();

  return [...groupBy(standing, ({ run_id }) => run_id)].map(([runId, ofRun]): RatedRun | Case => {
    const [{ manifest, sequence, session_id, kind, setup, traceId, sha256, referenceId, task }] = ofRun;
    const complaints = ofRun.filter(({ body }) => body.rating === 'negative');
    const isNegative = complaints.length > 0;
    const dimensions = distinct(
      (isNegative ? complaints : ofRun).flatMap(({ body }) => body.dimensions ?? []),
    );
    const rated = { runId, isNegative, dimensions, manifest };
    // A later turn depends on the answers before it.
    if (!manifest || !traceId || !sha256 || !task || task.smart || sequence > 1) return rated;
    if (setup.referenceTraceId && !referenceId) return rated;
    return {
      ...rated,
      manifest,
      traceId,
      task,
      sessionId: session_id,
      traceHash: sha256,
      isConversation: kind === 'conversation',
      setup,
    };
  });
}

/** The first case on each trace. Two uploads of one file are one trace. */
export const onePerTrace = (cases: Case[]): Case[] =>
  [...groupBy(cases, ({ traceHash }) => traceHash).values()].map(([first]) => first);
