import type { Batch } from '../../schemas/generated/batches.js';
import { counted } from '../analysis/format.js';
import type { Config } from '../platform/config.js';
import { pagePath } from '../platform/page-paths.js';
import type { OnEnd } from '../runs/index.js';
import type { WebhookEvent, Webhooks } from '../webhooks/index.js';
import { batchAnswer } from './core/answer.js';
import { findBatchRun, toBatch } from './queries.js';

const ENDINGS: Partial<Record<Batch['status'], string>> = { failed: 'failed', cancelled: 'was cancelled' };

function eventOf(batch: Batch, url: string): WebhookEvent {
  const { id, status, error, input, perTrace } = batch;
  const { skillId } = input;
  const traceCount = input.traceInputs.length;
  const failedCount = perTrace.filter((entry) => entry.status === 'failed').length;
  const completedCount = perTrace.filter((entry) => entry.status === 'completed').length;
  const summary = batchAnswer(batch);
  return {
    type: 'batch.completed',
    data: { batch: { id, status, error, skillId, traceCount, completedCount, failedCount, summary, url } },
    message: {
      title: `A batch of ${skillId} on ${counted(traceCount, 'trace')} ${ENDINGS[status] ?? 'has finished'}`,
      lines: [summary, ...(error ? [error.message] : []), ...batch.aggregate.limitations],
      url,
    },
  };
}

/** Tells the workspace's webhooks that a batch has ended. */
export const announceBatch =
  ({ config, webhooks }: { config: Config; webhooks: Webhooks }): OnEnd =>
  async (tx, scope, runId) => {
    if (!(await webhooks.isWanted(tx, scope, 'batch.completed'))) return;
    const batch = await toBatch(tx, await findBatchRun(tx, runId));
    const url = config.http.publicUrl + pagePath(scope.workspaceId, ['batches', batch.id]);
    await webhooks.publish(tx, scope, eventOf(batch, url));
  };
