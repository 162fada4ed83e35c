import pMap from 'p-map';
import type { BatchInput } from '../../schemas/generated/batches.js';
import { analyseEntry, batchStatus } from '../analysis/index.js';
import type { Database } from '../platform/db/index.js';
import { CodedError } from '../platform/errors.js';
import type { RunHandler } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import { entriesOf, inputOf } from './queries.js';

const ATTEMPTS_BEFORE_SKIPPING = 3;

/** Each trace's result and its event are one write, so after a crash the batch resumes with none lost or doubled. */
export const batchJob =
  ({ db, skills }: { db: Database; skills: Skills }): RunHandler =>
  async (context) => {
    const { run, actor, signal } = context;
    const { skillId, params, traceInputs, maxConcurrency } = inputOf(run);
    const plan = await skills.plan(actor, skillId, params);
    const earlier = await db.scoped(actor, (tx) => entriesOf(tx, run.id));
    const statuses = new Map(earlier.map(({ ordinal, status }) => [ordinal, status]));

    async function analyse(input: BatchInput): Promise<void> {
      const analyseTrace = () =>
        skills
          .analyse(actor, plan, input.traceId ?? '', { signal, isPassing: true })
          .catch((error: unknown) => {
            // A fault of the server's may pass, so the run is tried again. One that stays costs only this trace.
            if (error instanceof CodedError || run.attempt < ATTEMPTS_BEFORE_SKIPPING) throw error;
            throw new CodedError(
              'unhandled_error',
              'The server failed on this trace. Its log has the cause.',
            );
          });
      const { entry, analysed } = await analyseEntry(input, analyseTrace, signal);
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
