import type { QueryTrace } from '../../schemas/generated/queries.js';
import type { Analysis } from '../analysis/analysis.js';
import type { Distribution, HelpWithQuery } from '../distribution/index.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { findRun, outlastFaults, type RunHandler, type RunKind } from '../runs/index.js';
import type { Traces } from '../traces/index.js';
import { collect } from './core/collect.js';
import { askTrace, type Question } from './core/part.js';
import type { Answer } from './core/summary.js';
import { contentsOf, countParts, offeredOutcome, offerPart, outcomesOf, SUMMARY } from './parts.js';
import { recorderFor } from './recorder.js';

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

export const helpQueries =
  ({ db, analysis, traces }: Dependencies): HelpWithQuery =>
  async (actor, runId, ordinal, signal) => {
    const run = await db.scoped(actor, (tx) => findRun(tx, 'query', runId));
    if (!run) return false;
    const trace = await traces.open(actor, traceAt(run.input, ordinal).traceId);
    const part = await askTrace(analysis.engine, trace, run.input, signal);
    await db.scoped(actor, (tx) => offerPart(tx, runId, ordinal, part));
    return true;
  };

const queryJob =
  ({ db, analysis: { engine }, traces, config, distribution }: JobDependencies): RunHandler<'query'> =>
  async (context, input) => {
    const { run, actor, signal } = context;
    const counted = () => db.scoped(actor, (tx) => outcomesOf(tx, run.id));
    // One lane more than there are threads, so that none of them waits while an answer is stored.
    const inTurn = distribution.hold(context, engine.concurrency + 1);
    const recorder = recorderFor(context);
    const open = await traces.opener(
      actor,
      input.traces.map(({ traceId }) => traceId),
    );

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
      ask: (ordinal) =>
        outlastFaults(context, async () =>
          askTrace(engine, open(traceAt(input, ordinal).traceId), input, signal),
        ),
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
        return recorder.add(['trace_finished', progress], part);
      },
      async *answers(): AsyncGenerator<Answer> {
        await recorder.flush();
        for await (const content of contentsOf(db, actor, run.id, await counted()))
          yield { ...content, trace: traceAt(input, content.ordinal) };
      },
    });
    await recorder.flush();
    if (summary)
      await context.finish(status, (tx) =>
        countParts(tx, run.id, new Map([[SUMMARY, summary]])).then(() => []),
      );
    return status;
  };

export const queryKind = (dependencies: JobDependencies): RunKind<'query'> => ({
  job: queryJob(dependencies),
  isResumable: true,
});
