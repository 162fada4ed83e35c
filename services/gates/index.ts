import type { Gate, GateRequest, Side } from '../../schemas/generated/gates.js';
import type { Actor } from '../access/index.js';
import { checkRules, gateJunit, gateMarkdown, gatePage, keyedRules, matchSides } from '../analysis/index.js';
import { findBuild } from '../builds/index.js';
import type { Database, Tx } from '../platform/db/index.js';
import { newestFirst, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import { findRun, hasEnded, type Follow, type Run, type RunPreferences, type Runs } from '../runs/index.js';
import type { SkillLibrary } from '../skill-library/index.js';
import type { Traces } from '../traces/index.js';
import type { StoredResult } from './job.js';
import { buildOf, checkSides, sidesOf } from './sides.js';

export { gateJob } from './job.js';

const KIND = 'gate';
const MAX_TRACES = { awaited: 100, async: 1000 };

export type ReportFormat = 'html' | 'markdown' | 'junit';

export interface Gates {
  create(actor: Actor, request: GateRequest, preferences: RunPreferences): Promise<Gate>;
  list(actor: Actor, page: PageRequest): Promise<{ gates: Gate[]; nextCursor?: string }>;
  get(actor: Actor, id: string): Promise<Gate>;
  cancel(actor: Actor, id: string): Promise<Gate>;
  follow(actor: Actor, id: string): Promise<Follow>;
  report(actor: Actor, id: string, format: ReportFormat): Promise<string>;
}

async function findGateRun(tx: Tx, id: string): Promise<Run> {
  const run = await findRun(tx, KIND, id);
  if (run) return run;
  throw new CodedError('gate_not_found', 'This workspace has no gate with that id. List the gates.');
}

/** A gate that ended without deciding is inconclusive, never a pass. */
async function resultOf(tx: Tx, run: Run): Promise<StoredResult | undefined> {
  const row = await tx
    .selectFrom('gate_results')
    .select('result')
    .where('run_id', '=', run.id)
    .executeTakeFirst();
  if (row || !hasEnded(run)) return row?.result as StoredResult | undefined;
  const summary = run.error?.message ?? 'The gate was cancelled before it could decide.';
  const benchmark = {
    name: 'gate',
    verdict: 'inconclusive' as const,
    warnings: [summary],
    metrics: [],
    causes: [],
  };
  return { verdict: 'inconclusive', summary, benchmarks: [benchmark], profiles: [] };
}

async function toGate(tx: Tx, run: Run): Promise<Gate> {
  const { verdict, summary, benchmarks = [], baselineBuildIds } = (await resultOf(tx, run)) ?? {};
  return {
    ...{
      id: run.id,
      status: run.status,
      error: run.error ?? undefined,
      createdAt: run.created_at.getTime(),
      completedAt: run.completed_at?.getTime(),
    },
    ...{ verdict, summary, request: run.input as GateRequest, baselineBuildIds, benchmarks },
    reportUrl: `/api/workspaces/${run.workspace_id}/gates/${run.id}/report`,
  };
}

async function describeSide(tx: Tx, { buildId, branch, traceIds }: Side): Promise<string> {
  if (buildId === undefined)
    return branch === undefined ? `${traceIds?.length} traces` : `the branch ${branch}`;
  const build = await findBuild(tx, buildId).catch(() => undefined);
  return build ? `${build.commit} on ${build.branch}` : buildId;
}

interface Dependencies {
  db: Database;
  runs: Runs;
  traces: Traces;
  skillLibrary: SkillLibrary;
}

export function createGates({ db, runs, traces, skillLibrary }: Dependencies): Gates {
  const runOf = (actor: Actor, id: string): Promise<Run> => db.scoped(actor, (tx) => findGateRun(tx, id));
  const get: Gates['get'] = (actor, id) =>
    db.scoped(actor, async (tx) => toGate(tx, await findGateRun(tx, id)));

  /** Refuses at once what could only fail later. */
  async function check(actor: Actor, request: GateRequest, isAsync: boolean): Promise<void> {
    checkSides(request);
    checkRules(request.rules);
    if (request.rules) keyedRules(request.rules, await skillLibrary.catalog(actor));
    const traceIds = [request.baseline, request.candidate].flatMap((side) => side.traceIds ?? []);
    if (traceIds.length > MAX_TRACES[isAsync ? 'async' : 'awaited']) {
      throw new CodedError(
        'invalid_request',
        `A gate may name ${MAX_TRACES.awaited} traces, or ${MAX_TRACES.async} with "Prefer: respond-async".`,
      );
    }
    const known = traceIds.length > 0 ? await traces.describe(actor, traceIds) : undefined;
    const unknown = traceIds.find((id) => !known?.has(id));
    if (unknown !== undefined) await traces.get(actor, unknown);
    matchSides(
      await db.scoped(actor, async (tx) => sidesOf(tx, request, await buildOf(tx, request.candidate))),
    );
  }

  return {
    get,

    async create(actor, request, preferences) {
      await check(actor, request, preferences.isAsync);
      return get(actor, await runs.start(actor, { kind: KIND, input: request, request }, preferences));
    },

    async list(actor, page) {
      const { rows, nextCursor } = await db.scoped(actor, (tx) =>
        newestFirst(tx.selectFrom('runs').selectAll().where('kind', '=', KIND), page),
      );
      const gates: Gate[] = [];
      for (const run of rows) gates.push(await db.scoped(actor, (tx) => toGate(tx, run)));
      return { gates, nextCursor };
    },

    async cancel(actor, id) {
      await runs.cancel(actor, await runOf(actor, id));
      return get(actor, id);
    },

    follow: async (actor, id) => runs.follow(actor, await runOf(actor, id)),

    async report(actor, id, format) {
      const { result, context } = await db.scoped(actor, async (tx) => {
        const run = await findGateRun(tx, id);
        const { baseline, candidate } = run.input as GateRequest;
        return {
          result: await resultOf(tx, run),
          context: `${await describeSide(tx, candidate)} against ${await describeSide(tx, baseline)}`,
        };
      });
      if (!result)
        throw new CodedError(
          'gate_not_finished',
          'This gate has not ended yet. Follow its stream, or ask again shortly.',
        );
      return { html: gatePage, markdown: gateMarkdown, junit: gateJunit }[format](result, context);
    },
  };
}
