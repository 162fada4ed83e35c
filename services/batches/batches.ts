import type { Batch, BatchRequest } from '../../schemas/generated/batches.js';
import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import type { Config } from '../platform/config.js';
import type { Database, Tx } from '../platform/db/database.js';
import { cursorAfter, newestFirst, type PageRequest } from '../platform/db/paging.js';
import { CodedError, hasCode } from '../platform/errors.js';
import { inTurn, type Turns } from '../platform/turns.js';
import { publishReport } from '../reports/index.js';
import { runsOf, type Follow, type RunPreferences, type Runs } from '../runs/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { typicalOrdinal } from './core/aggregate.js';
import { batchCsv, batchPage, type Typical } from './core/page.js';
import { checkGroupBy } from './core/tags.js';
import { findBatchRun, KIND, lockEntry, toBatch } from './queries.js';

const DEFAULT_CONCURRENCY = 2;
export const MAX_ASYNC_TRACES = 1000;
const MAX_TRACES_PER_PAGE = 2000;

export interface Batches {
  create(actor: Actor, request: BatchRequest, preferences: RunPreferences): Promise<Batch>;
  list(actor: Actor, page: PageRequest): Promise<{ runs: Batch[]; nextCursor?: string }>;
  get(actor: Actor, id: string): Promise<Batch>;
  cancel(actor: Actor, id: string): Promise<Batch>;
  follow(actor: Actor, id: string): Promise<Follow>;
  /** With the trace whose evidence stands for it. */
  read(actor: Actor, id: string): Promise<{ batch: Batch; typical?: Typical }>;
  page(actor: Actor, id: string): Promise<string>;
  csv(actor: Actor, id: string): Promise<string>;
}

interface Dependencies {
  db: Database;
  runs: Runs;
  traces: Traces;
  analysis: Analysis;
  skills: Skills;
  turns: Turns;
  limits: Config['batches'];
}

/** Existing clients read this code from `error`. */
const busy = (activeRuns: number, maxInFlightRuns: number): CodedError =>
  new CodedError('batch_trace_api_busy', 'batch_trace_api_busy', {
    details: 'Too many requests are waiting for batches. Try again shortly, or send "Prefer: respond-async".',
    retryable: true,
    activeRuns,
    maxInFlightRuns,
  });

export function createBatches({ db, runs, traces, analysis, skills, turns, limits }: Dependencies): Batches {
  let waitingRequests = 0;
  const runOf = (actor: Actor, id: string) => db.scoped(actor, (tx) => findBatchRun(tx, id));
  const get: Batches['get'] = (actor, id) =>
    db.scoped(actor, async (tx) => toBatch(tx, await findBatchRun(tx, id)));

  const read: Batches['read'] = async (actor, id) => {
    const batch = await get(actor, id);
    const ordinal = typicalOrdinal(batch.perTrace);
    if (ordinal === undefined) return { batch };
    const { analysed } = await db.scoped(actor, (tx) => lockEntry(tx, id, ordinal));
    return { batch, typical: { ordinal, analysed } };
  };

  async function checkSkill(actor: Actor, { skillId, params = {} }: BatchRequest): Promise<void> {
    try {
      await skills.plan(actor, skillId, params);
    } catch (error) {
      if (hasCode(error, 'skill_not_found')) throw new CodedError('unknown_skill', error.message);
      throw hasCode(error, 'unsupported_skill_type')
        ? new CodedError('unsupported_batch_skill_type', error.message)
        : error;
    }
  }

  async function toInput(actor: Actor, request: BatchRequest, isAsync: boolean): Promise<Batch['input']> {
    const traceLimit = isAsync ? MAX_ASYNC_TRACES : Math.min(limits.maxSyncTraces, limits.maxTraces);
    const remedy = isAsync ? 'Split it.' : `With "Prefer: respond-async" it may have ${MAX_ASYNC_TRACES}.`;
    const selected = await traces.select(actor, request, {
      limit: traceLimit,
      invalid: 'invalid_batch_trace_request',
      tooMany: (count) =>
        new CodedError(
          'invalid_batch_trace_limit',
          `This batch has ${count} traces, and may have ${traceLimit}. ${remedy}`,
        ),
    });
    await checkSkill(actor, request);
    const mostAtOnce = Math.max(DEFAULT_CONCURRENCY, isAsync ? analysis.engine.concurrency : 0);
    const traceInputs = selected.map((trace, ordinal) => ({
      ordinal,
      source: 'workspace_trace' as const,
      label: trace.traceId,
      ...trace,
    }));
    checkGroupBy(request.groupBy ?? [], traceInputs);
    return {
      skillId: request.skillId,
      params: request.params ?? {},
      traceInputs,
      groupBy: request.groupBy,
      maxConcurrency: Math.min(request.maxConcurrency ?? DEFAULT_CONCURRENCY, mostAtOnce),
      traceLimit,
    };
  }

  return {
    get,

    async create(actor, request, preferences) {
      const input = await toInput(actor, request, preferences.isAsync);
      const traceIds = input.traceInputs.map(({ traceId }) => traceId);
      let holdsSlot = false;
      async function onCreate(tx: Tx, id: string): Promise<void> {
        if (!preferences.isAsync) {
          if (waitingRequests >= limits.maxInFlight) throw busy(waitingRequests, limits.maxInFlight);
          waitingRequests++;
          holdsSlot = true;
        }
        await publishReport(tx, actor, KIND, id);
      }
      const started = runs.start(
        actor,
        { kind: KIND, input, request, uses: { traceIds }, onCreate },
        preferences,
      );
      return get(actor, await started.finally(() => (waitingRequests -= Number(holdsSlot))));
    },

    async list(actor, page) {
      const { rows, nextCursor } = await db.scoped(actor, (tx) =>
        newestFirst(runsOf(tx, KIND).clearSelect().select(['id', 'created_at']), page),
      );
      const batches: Batch[] = [];
      let traceCount = 0;
      for (const row of rows) {
        const batch = await get(actor, row.id);
        batches.push(batch);
        traceCount += batch.input.traceInputs.length;
        if (traceCount >= MAX_TRACES_PER_PAGE && row !== rows.at(-1))
          return { runs: batches, nextCursor: cursorAfter(row) };
      }
      return { runs: batches, nextCursor };
    },

    async cancel(actor, id) {
      await runs.cancel(actor, await runOf(actor, id));
      return get(actor, id);
    },

    follow: async (actor, id) => runs.follow(actor, await runOf(actor, id)),

    read: inTurn(turns, read),

    page: inTurn(turns, async (actor, id) => {
      const { batch, typical } = await read(actor, id);
      return batchPage(batch, typical);
    }),

    async csv(actor, id) {
      const { perTrace, input } = await get(actor, id);
      return batchCsv(perTrace, input.groupBy);
    },
  };
}
