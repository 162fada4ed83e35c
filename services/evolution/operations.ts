// Curation runs as the API shows them.
import type { Actor } from '../access/index.js';
import { refuseIf } from '../agent/index.js';
import type { Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { hasEnded, runsOf, type Follow, type Run, type RunEvent } from '../runs/index.js';
import type { Dependencies } from './dependencies.js';
import { unfinishedEverywhere } from './privileged.js';
import { lockWorkspace } from './proposals.js';
import { requireEnabled } from './switches.js';

type Step = { stage: string; message: string; createdAt: number };

declare module '../platform/db/stored.js' {
  interface RunKinds {
    curation: {
      input: object;
      events: ['progress', Step] | ['completed', Step & { proposalId?: string; diagnosticCodes: string[] }];
    };
  }
}

const CURATION = 'curation';
const MAX = { running: 4, runningEverywhere: 100, retained: 20, retainedMs: 15 * 60_000 };

export interface Operations {
  curate(actor: Actor): Promise<string>;
  follow(actor: Actor, operationId: string): Promise<Follow<{ id: number; type: string; data: object }>>;
}

/** The unfinished ones, and the latest of those that ended lately. */
export const retainedOperations = (tx: Tx): Promise<Run<typeof CURATION>[]> =>
  runsOf(tx, CURATION)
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
  { type, data }: RunEvent<'curation'>,
): { type: string; runId?: undefined } | undefined {
  if (type === 'progress' || type === 'completed') return { ...data, type, runId: undefined };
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
    errorCode: (type === 'run_failed' && data.error?.code) || 'cancelled',
  };
  if (type === 'run_queued') return queued;
  return type === 'run_failed' || type === 'run_cancelled' ? failed : undefined;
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
      for await (const event of events.follow(actor, run, 0, signal)) {
        const spelt = event && spell(run, event);
        if (!event) yield undefined;
        if (spelt) yield { id: ++sequence, type: spelt.type, data: { sequence, ...spelt } };
      }
    };
  },
});
