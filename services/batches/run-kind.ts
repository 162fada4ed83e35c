import type { Actor } from '../access/index.js';
import { progressDraft, reportDraft, skillDrafts } from '../analysis/records/drafts.js';
import { hasEnded, type RecordsOf, type Run, type RunKind } from '../runs/index.js';
import type { Batches } from './batches.js';
import { batchAnswer } from './core/answer.js';
import { tagsOf } from './core/tags.js';
import { batchJob, type JobDependencies } from './job.js';

type Dependencies = JobDependencies & { batches: Batches };

const recordsOf = ({ db, batches }: Dependencies, actor: Actor, run: Run<'batch'>): RecordsOf<'batch'> =>
  async function* ({ id, type, data }) {
    if (type === 'trace_finished') {
      const { entry, analysis } = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('batch_entries')
          .select(['entry', 'analysis'])
          .where((row) => row.and({ run_id: run.id, ordinal: data.ordinal }))
          .executeTakeFirstOrThrow(),
      );
      const { skillId, params, groupBy } = run.input;
      // The conclusion rests on the tags too, so they are kept where it is checked from.
      const tags = Object.fromEntries(tagsOf(entry));
      const call = {
        skillId,
        params,
        traceId: entry.traceId ?? '',
        filename: entry.input.filename,
        tags,
        groupBy,
      };
      yield* skillDrafts(call, analysis ?? entry.error ?? '');
    }
    if (id === run.last_event_id && hasEnded(run)) {
      const body = batchAnswer(await batches.get(actor, run.id));
      yield { kind: 'conclusion', label: 'batch', body, rests_on: ['tools'] };
      yield reportDraft(await batches.page(actor, run.id));
    }
    // The slow tail names the traces' slices, so it goes when any of their results is left out.
    yield { ...progressDraft(type, data), ...(type === 'slow_tail_explained' && { rests_on: ['tools'] }) };
  };

export const batchKind = (dependencies: Dependencies): RunKind<'batch'> => ({
  job: batchJob(dependencies),
  isResumable: true,
  replay: { readers: 'workspace', open: (actor, run) => recordsOf(dependencies, actor, run) },
});
