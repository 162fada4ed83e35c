import type { QueryTrace } from '../../schemas/generated/queries.js';
import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import type { Distribution, HelpWithQuery } from '../distribution/index.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { findRun, outlastFaults, type RunHandler, type RunKind } from '../runs/index.js';
import type { Traces } from '../traces/index.js';
import { collect } from './core/collect.js';
import { askTrace, type Part, type Question } from './core/part.js';
import type { Answer } from './core/summary.js';
import { contentsOf, countPart, keepSummary, offeredOutcome, offerPart, outcomesOf } from './parts.js';

type Input = Question & { traces: QueryTrace[] };

interface Progress {
  ordinal: number;
  traceId: string;
  status: 'completed' | 'failed';
  error?: string;
  finished: number;
  total: number;
}

declare module '../platform/db/stored.js' {
  interface RunKinds {
    query: { input: Input; events: ['trace_finished', Progress] };
  }
}

interface Dependencies {
  db: Database;
  analysis: Analysis;
  traces: Traces;
}
type JobDependencies = Dependencies & { config: Config; distribution: Distribution };

const traceAt = ({ traces }: Input, ordinal: number): QueryTrace => traces[ordinal] as QueryTrace;

const ask = async (
  { analysis, traces }: Dependencies,
  actor: Actor,
  input: Input,
  ordinal: number,
  signal: AbortSignal,
): Promise<Part> =>
  askTrace(analysis.engine, await traces.open(actor, traceAt(input, ordinal).traceId), input, signal);

export const helpQueries =
  (dependencies: Dependencies): HelpWithQuery =>
  async (actor, runId, ordinal, signal) => {
    const run = await dependencies.db.scoped(actor, (tx) => findRun(tx, 'query', runId));
    if (!run) return false;
    const part = await ask(dependencies, actor, run.input, ordinal, signal);
    await dependencies.db.scoped(actor, (tx) => offerPart(tx, runId, ordinal, part));
    return true;
  };

/** Each trace's answer and its event are one write, so after a crash the query resumes with none lost or doubled. */
const queryJob =
  (dependencies: JobDependencies): RunHandler<'query'> =>
  async (context, input) => {
    const {
      db,
      analysis: { engine },
      config,
      distribution,
    } = dependencies;
    const { run, actor, signal } = context;
    const counted = () => db.scoped(actor, (tx) => outcomesOf(tx, run.id));
    // One lane more than there are threads, so that none of them waits while an answer is stored.
    const inTurn = distribution.hold(context, engine.concurrency + 1);
    let lastWrite = Promise.resolve();

    const { status, summary } = await collect(input, {
      engine,
      limits: config.engine,
      tenantId: actor.tenantId,
      signal,
      earlier: await counted(),
      inTurn: (ordinal, work) =>
        inTurn({ traceId: traceAt(input, ordinal).traceId, ordinal }, async (helpedMs) =>
          work(
            helpedMs > 0 ? await db.scoped(actor, (tx) => offeredOutcome(tx, run.id, ordinal)) : undefined,
          ),
        ),
      ask: (ordinal) => outlastFaults(context, () => ask(dependencies, actor, input, ordinal, signal)),
      keep(ordinal, part, finished) {
        const error = part.outcome.error?.message;
        const { traceId } = traceAt(input, ordinal);
        const progress: Progress = {
          ordinal,
          traceId,
          status: part.outcome.error ? 'failed' : 'completed',
          error,
          finished,
          total: input.traces.length,
        };
        // One after another, so that `finished` rises along the stream.
        return (lastWrite = lastWrite.then(() =>
          context.emitAll([['trace_finished', progress]], (tx) => countPart(tx, run.id, ordinal, part)),
        ));
      },
      async *answers(): AsyncGenerator<Answer> {
        for await (const content of contentsOf(db, actor, run.id, await counted()))
          yield { ...content, trace: traceAt(input, content.ordinal) };
      },
    });
    if (summary) await context.finish(status, (tx) => keepSummary(tx, run.id, summary).then(() => []));
    return status;
  };

export const queryKind = (dependencies: JobDependencies): RunKind<'query'> => ({
  job: queryJob(dependencies),
  isResumable: true,
});
