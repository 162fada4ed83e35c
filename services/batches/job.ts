import pMap from 'p-map';
import type { BatchInput } from '../../schemas/generated/batches.js';
import { analyseEntry, batchStatus, type Analysis } from '../analysis/index.js';
import type { Database } from '../platform/db/index.js';
import type { RunHandler } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import { entriesOf, inputOf } from './queries.js';

/** Each trace's result and its event are one write, so after a crash the batch resumes with none lost or doubled. */
export const batchJob =
  ({ db, analysis, skills }: { db: Database; analysis: Analysis; skills: Skills }): RunHandler =>
  async (context) => {
    const { run, actor, signal } = context;
    const { skillId, params, traceInputs, maxConcurrency } = inputOf(run);
    const plan = analysis.plan(skillId, params);
    const earlier = await db.scoped(actor, (tx) => entriesOf(tx, run.id));
    const statuses = new Map(earlier.map(({ ordinal, status }) => [ordinal, status]));

    async function analyse(input: BatchInput): Promise<void> {
      const { entry, analysed } = await analyseEntry(
        input,
        () => skills.analyse(actor, plan, input.traceId ?? '', signal),
        signal,
      );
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
        entry: JSON.stringify(entry),
        analysis: analysed && JSON.stringify(analysed),
      };
      await context.emit('trace_finished', progress, (tx) =>
        tx.insertInto('batch_entries').values(row).execute(),
      );
    }

    const unfinished = traceInputs.filter(({ ordinal }) => !statuses.has(ordinal));
    await pMap(unfinished, analyse, { concurrency: maxConcurrency, signal });
    return batchStatus([...statuses.values()]);
  };
