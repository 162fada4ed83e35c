import { sql, type Expression, type SqlBool } from 'kysely';
import type { Gate, GateRequest, Side } from '../../schemas/generated/gates/gates.js';
import type { Actor } from '../access/index.js';
import type { Config } from '../platform/config.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { isAbridged, newestFirst, withinBytes, type PageRequest } from '../platform/db/paging.js';
import { CodedError } from '../platform/errors.js';
import type { Turns } from '../platform/turns.js';
import {
  eventsOfType,
  hasEnded,
  runsOf,
  type Follow,
  type Run,
  type RunPreferences,
  type Runs,
  type Used,
} from '../runs/index.js';
import type { SkillLibrary } from '../skill-library/index.js';
import type { Traces } from '../traces/index.js';
import { findHeading } from './builds/queries.js';
import { matchSides, type GateResult } from './core/gate.js';
import { gatePage } from './core/pages/gate-page.js';
import { gateJunit, gateMarkdown } from './core/pages/gate-text.js';
import { keyedBudgets } from './core/verdict/budgets.js';
import { checkRules, keyedRules } from './core/verdict/rules.js';
import { pageOf } from './job.js';
import { checkSides, loadSides, usedBy } from './sides.js';

const KIND = 'gate';
const MAX_TRACES = { awaited: 100, async: 1000 };

type GateRun = Run<typeof KIND>;
export type ReportFormat = 'html' | 'markdown' | 'junit';

export interface Gates {
  create(actor: Actor, request: GateRequest, preferences: RunPreferences): Promise<Gate>;
  /** With `buildId`, those that name it as a side. */
  list(
    actor: Actor,
    page: PageRequest & { buildId?: string },
  ): Promise<{ gates: Gate[]; nextCursor?: string }>;
  get(actor: Actor, id: string, signal?: AbortSignal): Promise<Gate>;
  /** With the critical paths that its page draws. There is no result until it has ended. */
  getInFull(actor: Actor, id: string, signal?: AbortSignal): Promise<{ gate: Gate; result?: GateResult }>;
  cancel(actor: Actor, id: string): Promise<Gate>;
  follow(actor: Actor, id: string): Promise<Follow>;
  report(actor: Actor, id: string, format: ReportFormat, signal?: AbortSignal): Promise<string>;
}

async function findGateRun(tx: Tx, id: string): Promise<GateRun & { resultBytes: number | null }> {
  const run = await gateRuns(tx).where('id', '=', asId(id)).executeTakeFirst();
  if (run) return run;
  throw new CodedError('gate_not_found', 'This workspace has no gate with that id. List the gates.');
}

export const findResult = async (tx: Tx, run: GateRun): Promise<GateResult | undefined> =>
  (await tx.selectFrom('gate_results').select('result').where('run_id', '=', run.id).executeTakeFirst())
    ?.result;

/** A gate that ended without deciding is inconclusive, never a pass. */
async function resultOf(tx: Tx, run: GateRun): Promise<GateResult | undefined> {
  const stored = await findResult(tx, run);
  if (stored || !hasEnded(run)) return stored;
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

type Outline = Partial<Pick<GateResult, 'verdict' | 'summary' | 'benchmarks' | 'baselineBuildIds' | 'base'>>;

const present = (
  publicUrl: string,
  run: GateRun,
  { verdict, summary, benchmarks = [], baselineBuildIds, base }: Outline = {},
): Gate => ({
  id: run.id,
  status: run.status,
  error: run.error ?? undefined,
  createdAt: run.created_at.getTime(),
  completedAt: run.completed_at?.getTime(),
  verdict,
  summary,
  request: run.input,
  baselineBuildIds,
  base,
  benchmarks,
  reportUrl: `/api/workspaces/${run.workspace_id}/gates/${run.id}/report`,
  url: publicUrl + pageOf(run),
});

const gateRuns = (tx: Tx) =>
  runsOf(tx, KIND).select((row) =>
    row.selectFrom('gate_results').select('size_bytes').whereRef('run_id', '=', 'runs.id').as('resultBytes'),
  );

/** Only a gate that came after a build can name it, which keeps the search short. */
const namesBuild = (id: string): Expression<SqlBool> =>
  sql`created_at >= (SELECT created_at FROM builds WHERE id = ${id}) AND strpos(input::text, ${`"${id}"`}) > 0`;

/** Alerts tell a pull request's branch by what its builds are gated against. */
async function noteTarget(
  tx: Tx,
  { baseline: { branch }, candidate: { buildId } }: GateRequest,
): Promise<void> {
  if (branch !== undefined && buildId !== undefined)
    await tx.updateTable('builds').set({ gated_against: branch }).where('id', '=', buildId).execute();
}

async function describeSide(tx: Tx, { buildId, branch, traceIds }: Side): Promise<string> {
  if (buildId === undefined)
    return branch === undefined ? `${traceIds?.length} traces` : `the branch ${branch}`;
  const build = await findHeading(tx, buildId).catch(() => undefined);
  return build ? `${build.commit} on ${build.branch}` : buildId;
}

interface Dependencies {
  config: Config;
  db: Database;
  runs: Runs;
  traces: Traces;
  skillLibrary: SkillLibrary;
  turns: Turns;
}

export function createGates({ config, db, runs, traces, skillLibrary, turns }: Dependencies): Gates {
  const toGate = (run: GateRun, outline?: Outline): Gate => present(config.http.publicUrl, run, outline);
  const runOf = (actor: Actor, id: string) => db.scoped(actor, (tx) => findGateRun(tx, id));

  /** For a list. A large result stays where it is, and the run's log tells its verdict. */
  async function toListed(tx: Tx, run: GateRun & { resultBytes: number | null }): Promise<Gate> {
    if (!isAbridged(run.resultBytes ?? 0)) return toGate(run, await resultOf(tx, run));
    const decided = (await eventsOfType(tx, run, 'gate_decided')).at(-1);
    return { ...toGate(run, decided?.data), isAbridged: true };
  }

  /** A large result waits for its turn. */
  async function withResult<T>(
    actor: Actor,
    id: string,
    signal: AbortSignal | undefined,
    use: (run: GateRun, result?: GateResult) => T | Promise<T>,
  ): Promise<T> {
    const run = await runOf(actor, id);
    const read = async () => use(run, await db.scoped(actor, (tx) => resultOf(tx, run)));
    return turns.ifLarge(actor.tenantId, run.resultBytes ?? 0, read, signal);
  }
  const get: Gates['get'] = (actor, id, signal) => withResult(actor, id, signal, toGate);

  /** Refuses at once what could only fail later. */
  async function check(actor: Actor, request: GateRequest, isAsync: boolean): Promise<Used> {
    checkSides(request);
    checkRules(request.rules);
    if (request.rules) keyedRules(request.rules, await skillLibrary.catalog(actor));
    if (request.budgets) keyedBudgets(request.budgets, await skillLibrary.catalog(actor));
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
    const uses = await db.scoped(actor, (tx) => usedBy(tx, request));
    // Only a benchmark that is named, or that loose traces need, can fail to match.
    if (
      traceIds.length > 0 ||
      [request.baseline, request.candidate].some(({ benchmark }) => benchmark !== undefined)
    )
      await turns.onceLarge(actor.tenantId, undefined, async (weigh) =>
        matchSides(await loadSides({ db, scope: actor, weigh }, request)),
      );
    return uses;
  }

  return {
    get,
    getInFull: (actor, id, signal) =>
      withResult(actor, id, signal, (run, result) => ({ gate: toGate(run, result), result })),

    async create(actor, request, preferences) {
      const uses = await check(actor, request, preferences.isAsync);
      const onCreate = (tx: Tx) => noteTarget(tx, request);
      return get(
        actor,
        await runs.start(actor, { kind: KIND, input: request, request, uses, onCreate }, preferences),
      );
    },

    async list(actor, { buildId, ...page }) {
      const { rows, nextCursor } = withinBytes(
        await db.scoped(actor, (tx) =>
          newestFirst(
            gateRuns(tx).$if(buildId !== undefined, (query) => query.where(namesBuild(asId(buildId ?? '')))),
            page,
          ),
        ),
        ({ resultBytes }) => resultBytes ?? 0,
      );
      const gates: Gate[] = [];
      for (const run of rows) gates.push(await db.scoped(actor, (tx) => toListed(tx, run)));
      return { gates, nextCursor };
    },

    async cancel(actor, id) {
      await runs.cancel(actor, await runOf(actor, id));
      return get(actor, id);
    },

    follow: async (actor, id) => runs.follow(actor, await runOf(actor, id)),

    report: (actor, id, format, signal) =>
      withResult(actor, id, signal, async (run, result) => {
        if (!result)
          throw new CodedError(
            'gate_not_finished',
            'This gate has not ended yet. Follow its stream, or ask again shortly.',
          );
        const { baseline, candidate } = run.input;
        const context = await db.scoped(
          actor,
          async (tx) => `${await describeSide(tx, candidate)} against ${await describeSide(tx, baseline)}`,
        );
        return { html: gatePage, markdown: gateMarkdown, junit: gateJunit }[format](result, context);
      }),
  };
}
