// Curation runs as the API shows them.
import type { Actor } from '../access/index.js';
import { refuseIf } from '../agent/index.js';
import type { Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { hasEnded, type Follow, type Run, type RunEvent } from '../runs/index.js';
import type { Dependencies } from './dependencies.js';
import { unfinishedEverywhere } from './privileged.js';
import { lockWorkspace } from './proposals.js';
import { requireEnabled } from './switches.js';

export const CURATION = 'curation';
const MAX = { running: 4, runningEverywhere: 100, retained: 20, retainedMs: 15 * 60_000 };

export interface Operations {
  curate(actor: Actor): Promise<string>;
  follow(actor: Actor, operationId: string): Promise<Follow>;
}

/** The unfinished ones, and the latest of those that ended lately. */
export const retainedOperations = (tx: Tx): Promise<Run[]> =>
  tx
    .selectFrom('runs')
    .selectAll()
    .where('kind', '=', CURATION)
    .where((run) =>
      run.or([
        run('completed_at', 'is', null),
        run('completed_at', '>', new Date(Date.now() - MAX.retainedMs)),
      ]),
    )
    .orderBy('completed_at', (order) => order.desc().nullsFirst())
    .limit(MAX.retained)
    .execute();

function spell(
  { created_at, completed_at }: Run,
  { type, data }: RunEvent,
): { type: string; runId?: undefined } | undefined {
  const { error, ...fields } = data as { error?: { code: string } };
  if (!type.startsWith('run_')) return { ...fields, type, runId: undefined };
  const queued = {
    type: 'started',
    stage: 'queued',
    message: 'curation_queued',
    createdAt: Number(created_at),
  };
  const failed = {
    type: 'failed',
    stage: 'failed',
    message: 'curation_failed',
    createdAt: Number(completed_at ?? Date.now()),
    errorCode: error?.code ?? 'cancelled',
  };
  return { run_queued: queued, run_failed: failed, run_cancelled: failed }[type];
}

export const createOperations = ({ config, db, runs, events }: Dependencies): Operations => ({
  async curate(actor) {
    requireEnabled(config);
    refuseIf(
      (await unfinishedEverywhere(db, CURATION)) >= MAX.runningEverywhere,
      'self_evolution_operation_capacity_exceeded',
      'The server has too many curations waiting. Try again later.',
    );
    return db.scoped(actor, async (tx) => {
      await lockWorkspace(tx);
      refuseIf(
        (await retainedOperations(tx)).filter((run) => !hasEnded(run)).length >= MAX.running,
        'self_evolution_operation_scope_capacity_exceeded',
        `A workspace may have ${MAX.running} curations at once. Wait for one to end.`,
      );
      return runs.startIn(tx, actor, { kind: CURATION, input: {}, request: {} });
    });
  },

  async follow(actor, operationId) {
    const run = (await db.scoped(actor, retainedOperations)).find(({ id }) => id === operationId);
    if (!run)
      throw new CodedError(
        'self_evolution_operation_not_found',
        'There is no such operation, or it has expired.',
      );
    return async function* (_afterId, signal) {
      let sequence = 0;
      for await (const event of events.follow(actor, run.id, 0, signal)) {
        const spelt = event && spell(run, event);
        if (!event) yield undefined;
        if (spelt) yield { id: ++sequence, type: spelt.type, data: { sequence, ...spelt } };
      }
    };
  },
});
