import { Readable } from 'node:stream';
import type { Query, QueryHeading, QueryRequest } from '../../schemas/generated/queries.js';
import { requirePermission, type Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import { newestFirst, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import type { Turns } from '../platform/turns.js';
import { findRun, runsOf, type Follow, type Run, type RunPreferences, type Runs } from '../runs/index.js';
import type { Traces } from '../traces/index.js';
import { checkTraces, MAX_QUERY_TRACES, tooManyTraces } from './core/tally.js';
import { hasResult, outcomesOf, queryNotFound } from './parts.js';
import { csvOf, firstRows, readingOf, toHeading, type Reading } from './reading.js';

/** One piece of SQL over many traces. */
export interface Queries {
  create(actor: Actor, request: QueryRequest, preferences: RunPreferences): Promise<Query>;
  list(actor: Actor, page: PageRequest): Promise<{ queries: QueryHeading[]; nextCursor?: string }>;
  /** `limit` is the most rows to give. */
  get(actor: Actor, id: string, limit?: number): Promise<Query>;
  cancel(actor: Actor, id: string): Promise<Query>;
  follow(actor: Actor, id: string): Promise<Follow>;
  csv(actor: Actor, id: string): Promise<Readable>;
}

interface Dependencies {
  db: Database;
  runs: Runs;
  traces: Traces;
  turns: Turns;
}

async function findQuery(tx: Tx, id: string): Promise<Run<'query'>> {
  const run = await findRun(tx, 'query', id);
  if (!run) throw queryNotFound();
  return run;
}

export function createQueries({ db, runs, traces, turns }: Dependencies): Queries {
  const runOf = (actor: Actor, id: string) => db.scoped(actor, (tx) => findQuery(tx, id));
  const read = (actor: Actor, id: string): Promise<Reading> =>
    db.scoped(actor, async (tx) => readingOf(db, actor, await findQuery(tx, id), await outcomesOf(tx, id)));

  const get: Queries['get'] = async (actor, id, limit = Infinity) => {
    const reading = await read(actor, id);
    const rows = await turns.ifLarge(actor.tenantId, reading.bytes, () => firstRows(reading, limit));
    return { ...reading.query, rows };
  };

  return {
    get,

    async create(actor, request, preferences) {
      // It is free SQL, whose own route asks for this.
      requirePermission(actor, 'trace:read');
      const rules = { limit: MAX_QUERY_TRACES, tooMany: tooManyTraces, invalid: 'invalid_request' } as const;
      const selected = await traces.select(actor, request, rules);
      const input = {
        sql: request.sql,
        summarySql: request.summarySql,
        traces: selected.map(({ traceId, filename, tags }) => ({ traceId, filename, tags })),
      };
      checkTraces(input.traces);
      const uses = { traceIds: selected.map(({ traceId }) => traceId) };
      return get(actor, await runs.start(actor, { kind: 'query', input, request, uses }, preferences));
    },

    async list(actor, page) {
      const { rows, nextCursor } = await db.scoped(actor, (tx) =>
        newestFirst(runsOf(tx, 'query').clearSelect().select(['id', 'created_at']), page),
      );
      // One at a time, since each names all its traces.
      const queries: QueryHeading[] = [];
      for (const { id } of rows) {
        const run = await db.scoped(actor, (tx) => findRun(tx, 'query', id));
        if (run) queries.push(toHeading(run));
      }
      return { queries, nextCursor };
    },

    async cancel(actor, id) {
      await runs.cancel(actor, await runOf(actor, id));
      return get(actor, id);
    },

    follow: async (actor, id) => runs.follow(actor, await runOf(actor, id)),

    async csv(actor, id) {
      const reading = await read(actor, id);
      if (hasResult(reading.query)) return Readable.from(csvOf(reading), { objectMode: false });
      throw new CodedError(
        'query_has_no_result',
        `This query has no rows to download, since its status is "${reading.query.status}". Read it as JSON.`,
      );
    },
  };
}
