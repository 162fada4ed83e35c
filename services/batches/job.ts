import pMap from 'p-map';
import type { Analyser } from '../analysis/analyser.js';
import type { Analysed } from '../analysis/skills/present.js';
import type { Batch, BatchEntry, BatchInput, SlowTail } from '../../schemas/generated/batches.js';
import type { Distribution } from '../distribution/index.js';
import type { Database } from '../platform/db/database.js';
import { outlastFaults, type RunHandler } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import { batchStatus } from './core/aggregate.js';
import { analyseEntry } from './core/entry.js';
import { explainSlowTail } from './core/slow-tail.js';
import { entriesOf, slowTailOf } from './queries.js';

type Progress = Pick<BatchEntry, 'ordinal' | 'traceId' | 'status' | 'error'> & {
  finished: number;
  total: number;
};

declare module '../platform/db/stored.js' {
  interface RunKinds {
    /** It has a result for each trace. */
    batch: {
      input: Batch['input'];
      events: ['trace_finished', Progress] | ['slow_tail_explained', { slowTail: SlowTail }];
      result: Analysed;
    };
  }
}

export interface JobDependencies {
  db: Database;
  skills: Skills;
  distribution: Distribution;
}

/** Each trace's result and its event are one write, so after a crash the batch resumes with none lost or doubled. */
export const batchJob =
  ({ db, skills, distribution }: JobDependencies): RunHandler<'batch'> =>
  async (context, { skillId, params, traceInputs, maxConcurrency }) => {
    const { run, actor, signal } = context;
    const plan = await skills.plan(actor, skillId, params);
    const earlier = await db.scoped(actor, (tx) => entriesOf(tx, run.id));
    const statuses = new Map(earlier.map(({ ordinal, status }) => [ordinal, status]));
    let lastWrite = Promise.resolve();

    const options = { signal, isPassing: true, withoutModel: true };
    const analyseTrace = (traceId: string, planned = plan) =>
      outlastFaults(context, () => skills.analyse(actor, planned, traceId, options));

    async function analyse(input: BatchInput, helpedMs: number): Promise<void> {
      const { entry, analysed } = await analyseEntry(input, () => analyseTrace(input.traceId ?? ''), signal);
      const { ordinal, traceId, status, error } = entry;
      statuses.set(ordinal, status);
      const progress = {
        ordinal,
        traceId,
        status,
        error,
        finished: statuses.size,
        total: traceInputs.length,
      };
      const row = {
        run_id: run.id,
        ordinal,
        entry: JSON.stringify({ ...entry, executionTimeMs: entry.executionTimeMs + helpedMs }),
        analysis: analysed && JSON.stringify(analysed),
      };
      // One after another, so that `finished` rises along the stream.
      await (lastWrite = lastWrite.then(() =>
        context.emitAll([['trace_finished', progress]], (tx) =>
          tx.insertInto('batch_entries').values(row).execute(),
        ),
      ));
    }

    const inTurn = distribution.hold(context, maxConcurrency);
    const queue = (input: BatchInput): Promise<void> =>
      inTurn({ traceId: input.traceId ?? '', skillId, params, isPassing: true }, (helpedMs) =>
        analyse(input, helpedMs),
      );
    const unfinished = traceInputs.filter(({ ordinal }) => !statuses.has(ordinal));
    await pMap(unfinished, queue, { signal });

    const profiler: Analyser = {
      ...skills.analyser(actor, signal),
      // The run's lanes bound the work.
      concurrency: Infinity,
      analyse: (traceId, skillId, params) =>
        inTurn({ traceId, skillId, params, isPassing: true }, async () =>
          analyseTrace(traceId, await skills.plan(actor, skillId, params)),
        ),
    };
    const entries = await db.scoped(actor, async (tx) =>
      (await slowTailOf(tx, run.id)) ? [] : entriesOf(tx, run.id),
    );
    const slowTail = await explainSlowTail(entries, params, profiler);
    if (slowTail) await context.emit('slow_tail_explained', { slowTail });
    return batchStatus([...statuses.values()]);
  };
