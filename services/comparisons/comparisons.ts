import { randomUUID } from 'node:crypto';
import type { Comparison } from '../../schemas/generated/comparisons.js';
import type { Actor } from '../access/index.js';
import type { Catalog } from '../analysis/skills/catalog.js';
import { distinct } from '../platform/collections.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { CodedError, hasCode } from '../platform/errors.js';
import type { Turns } from '../platform/turns.js';
import { publishReport, reportIdOf, reportUrl } from '../reports/index.js';
import { findRun, type Follow, type RunEvent, type Runs } from '../runs/index.js';
import type { SkillLibrary } from '../skill-library/index.js';
import { analysisOf, findSnapshots } from '../snapshots/index.js';
import { compareSnapshots, DEFAULT_METRIC_KEYS, onlySignificant } from './core/compare.js';
import { refuseMisspelt } from './core/metric-keys.js';
import { comparisonPage } from './core/page.js';

declare module '../platform/db/stored.js' {
  interface RunKinds {
    comparison: { input: object; events: ['comparison_state', { comparison: Comparison }] };
  }
}

const KIND = 'comparison';
/** A page shows the charts and evidence of the baseline and the first candidates. */
const MAX_ANALYSES_SHOWN = 4;
const MAX_CELLS = 25_000;

export interface BaselineChoice {
  baselineSnapshotId: string;
  metricKeys?: string[];
  providerId?: string | null;
}

export interface ComparisonRequest extends BaselineChoice {
  candidateSnapshotIds: string[];
  query?: string;
  allowTraceBackfill?: boolean;
}

export interface Comparisons {
  /** `batchId` names the batch that it is made from, if any. */
  create(actor: Actor, request: ComparisonRequest, batchId?: string): Promise<Comparison>;
  get(actor: Actor, id: string): Promise<Comparison>;
  changeBaseline(actor: Actor, id: string, choice: BaselineChoice): Promise<Comparison>;
  follow(actor: Actor, id: string): Promise<Follow<RunEvent<'comparison'>>>;
  page(actor: Actor, id: string, significantOnly?: boolean): Promise<string>;
}

export const trimmed = (comparison: Comparison, significantOnly = false): Comparison =>
  significantOnly ? { ...comparison, result: onlySignificant(comparison.result) } : comparison;

export function refuseUnsupported(
  request: Pick<ComparisonRequest, 'providerId' | 'allowTraceBackfill'>,
): void {
  if (request.providerId)
    throw new CodedError(
      'not_supported',
      'No model writes the conclusion of a comparison. Leave providerId out.',
    );
  if (request.allowTraceBackfill) {
    throw new CodedError(
      'not_supported',
      'Metrics are not filled in from traces. Run a batch with the Skill that measures them.',
    );
  }
}

const othersThan = (baselineId: string, ids: string[]): string[] => ids.filter((id) => id !== baselineId);

function withReport(actor: Actor, comparison: Comparison, reportId: string | undefined): Comparison {
  const url = reportId && reportUrl(actor, reportId);
  return {
    ...comparison,
    reportId,
    result: { ...comparison.result, reportId, reportUrl: url, reportExportUrl: url && `${url}/export` },
  };
}

async function compute(
  tx: Tx,
  actor: Actor,
  catalog: Catalog,
  choice: BaselineChoice,
  ids: string[],
  defaultKeys: string[],
) {
  refuseUnsupported(choice);
  const { baselineSnapshotId } = choice;
  const [baseline, ...candidates] = await findSnapshots(tx, actor, [
    baselineSnapshotId,
    ...othersThan(baselineSnapshotId, ids),
  ]);
  const metricKeys = choice.metricKeys?.length ? distinct(choice.metricKeys) : defaultKeys;
  if ((candidates.length + 1) * metricKeys.length > MAX_CELLS)
    throw new CodedError(
      'invalid_request',
      `Snapshots times metrics may be ${MAX_CELLS}. Name fewer of either.`,
    );
  const held = [baseline, ...candidates].flatMap(({ metrics }) => metrics.map(({ key }) => key));
  refuseMisspelt(choice.metricKeys ?? [], held, catalog);
  return {
    baselineSnapshotId,
    metricKeys,
    result: compareSnapshots(baseline, candidates, metricKeys),
    completedAt: Date.now(),
  };
}

/** A comparison is visible to whoever may read all its snapshots. */
async function find(tx: Tx, actor: Actor, id: string, { lock = false } = {}) {
  const notFound = new CodedError(
    'comparison_not_found',
    'This workspace has no comparison with that id whose snapshots you may all read.',
  );
  const query = tx.selectFrom('comparisons').select(['body', 'run_id']).where('id', '=', asId(id));
  const row = await (lock ? query.forUpdate() : query).executeTakeFirst();
  if (!row) throw notFound;
  const { baselineSnapshotId: first, inputSnapshotIds } = row.body;
  const snapshots = await findSnapshots(tx, actor, [first, ...othersThan(first, inputSnapshotIds)]).catch(
    (error: unknown) => {
      throw hasCode(error, 'snapshot_not_found') ? notFound : error;
    },
  );
  return { comparison: withReport(actor, row.body, await reportIdOf(tx, id)), runId: row.run_id, snapshots };
}

interface Dependencies {
  db: Database;
  runs: Runs;
  skillLibrary: SkillLibrary;
  turns: Turns;
}

export function createComparisons({ db, runs, skillLibrary, turns }: Dependencies): Comparisons {
  const scoped = <T>(actor: Actor, work: (tx: Tx) => Promise<T>): Promise<T> =>
    turns.during(actor.tenantId, () => db.scoped(actor, work));
  /** The catalogue is read first, since that takes a transaction of its own. */
  async function withCatalog<T>(actor: Actor, work: (tx: Tx, catalog: Catalog) => Promise<T>): Promise<T> {
    const catalog = await skillLibrary.catalog(actor);
    return scoped(actor, (tx) => work(tx, catalog));
  }
  const record = async (tx: Tx, actor: Actor, comparison: Comparison, previousRunId?: string) => ({
    run_id: await runs.record(tx, actor, {
      kind: KIND,
      event: ['comparison_state', { comparison }],
      previousRunId,
    }),
    body: JSON.stringify(comparison),
  });

  return {
    create: (actor, request, batchId) =>
      withCatalog(actor, async (tx, catalog) => {
        const inputSnapshotIds = distinct([request.baselineSnapshotId, ...request.candidateSnapshotIds]);
        if (inputSnapshotIds.length < 2)
          throw new CodedError('invalid_request', 'A comparison needs two different snapshots.');
        const id = `comparison-${randomUUID()}`;
        const draft: Comparison = {
          schemaVersion: 'multi_trace_comparison_run@1',
          id,
          tenantId: actor.tenantId,
          workspaceId: actor.workspaceId,
          createdBy: actor.userId,
          createdAt: Date.now(),
          inputSnapshotIds,
          query: request.query ?? '',
          status: 'completed',
          ...(await compute(tx, actor, catalog, request, inputSnapshotIds, DEFAULT_METRIC_KEYS)),
        };
        const comparison = withReport(actor, draft, await publishReport(tx, actor, KIND, id));
        const stored = await record(tx, actor, comparison);
        await tx
          .insertInto('comparisons')
          .values({ id, user_id: actor.userId, batch_id: batchId, ...stored })
          .execute();
        return comparison;
      }),

    get: async (actor, id) => (await scoped(actor, (tx) => find(tx, actor, id))).comparison,

    changeBaseline: (actor, id, choice) =>
      withCatalog(actor, async (tx, catalog) => {
        const { comparison: old, runId } = await find(tx, actor, id, { lock: true });
        if (!old.inputSnapshotIds.includes(choice.baselineSnapshotId)) {
          throw new CodedError(
            'invalid_request',
            "The baseline must be one of the comparison's inputSnapshotIds.",
          );
        }
        const computed = await compute(tx, actor, catalog, choice, old.inputSnapshotIds, old.metricKeys);
        const comparison = withReport(actor, { ...old, ...computed }, old.reportId);
        await tx
          .updateTable('comparisons')
          .set(await record(tx, actor, comparison, runId))
          .where('id', '=', id)
          .execute();
        return comparison;
      }),

    follow: (actor, id) =>
      scoped(actor, async (tx) => {
        const run = await findRun(tx, KIND, (await find(tx, actor, id)).runId);
        return run ? runs.follow(actor, run) : () => undefined;
      }),

    async page(actor, id, significantOnly) {
      const { comparison, snapshots } = await scoped(actor, (tx) => find(tx, actor, id));
      const shown = snapshots.slice(0, MAX_ANALYSES_SHOWN);
      const analyses = await Promise.all(
        shown.map((snapshot) => db.scoped(actor, (tx) => analysisOf(tx, snapshot))),
      );
      return comparisonPage(trimmed(comparison, significantOnly), snapshots, analyses, significantOnly);
    },
  };
}
