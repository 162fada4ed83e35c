import type { SkillDetail, SkillListing, SkillRun } from '../../schemas/generated/skills.js';
import type { SqlResult } from '../../schemas/generated/sql.js';
import type { Actor } from '../access/index.js';
import {
  describeSkill,
  listSkill,
  presentRun,
  toAnalysed,
  type Analysed,
  type Analyser,
  type Analysis,
  type Plan,
  type RunOptions,
} from '../analysis/index.js';
import type { Database } from '../platform/db/index.js';
import type { Traces } from '../traces/index.js';
import { createResultCache } from './result-cache.js';

export interface SkillRequest {
  skillId: string;
  traceId: string;
  packageName?: string;
  params?: Record<string, unknown>;
}

export interface Skills {
  list(actor: Actor): SkillListing[];
  describe(actor: Actor, skillId: string): SkillDetail;
  execute(actor: Actor, request: SkillRequest, signal?: AbortSignal): Promise<SkillRun>;
  /** Runs a plan on a stored trace, or takes its result from the cache. */
  analyse(actor: Actor, plan: Plan, traceId: string, options: RunOptions): Promise<Analysed>;
  /** The same, as builds and gates ask for it. */
  analyser(actor: Actor, signal: AbortSignal): Analyser;
  runSql(actor: Actor, request: { traceId: string; sql: string }, signal?: AbortSignal): Promise<SqlResult>;
}

export function createSkills({
  db,
  traces,
  analysis,
}: {
  db: Database;
  traces: Traces;
  analysis: Analysis;
}): Skills {
  const cache = createResultCache(db);

  async function analyse(actor: Actor, plan: Plan, traceId: string, options: RunOptions) {
    const trace = await traces.open(actor, traceId);
    const known = await cache.get(actor, trace.sha256, plan.cacheKey);
    const result = known ?? (await plan.run(trace, options));
    if (!known && result.success) await cache.put(actor, trace.sha256, plan.cacheKey, result);
    return { analysed: toAnalysed(result, trace.quality), cached: known !== undefined };
  }

  return {
    list: () => analysis.catalog.all().map(listSkill),

    describe: (_actor, skillId) => describeSkill(analysis.catalog.get(skillId)),

    async execute(actor, { skillId, traceId, packageName, params }, signal) {
      const startedAt = performance.now();
      const plan = analysis.plan(skillId, { ...params, ...(packageName && { package: packageName }) });
      const { analysed, cached } = await analyse(actor, plan, traceId, { signal });
      return presentRun(analysed, { traceId, cached, startedAt });
    },

    analyse: async (...args) => (await analyse(...args)).analysed,

    analyser: (actor, signal) => ({
      concurrency: analysis.engine.concurrency,
      analyse: async (traceId, skillId, params) =>
        (await analyse(actor, analysis.plan(skillId, params), traceId, { signal })).analysed,
    }),

    async runSql(actor, { traceId, sql }, signal) {
      const trace = await traces.open(actor, traceId);
      const { columns, rows } = await analysis.query(trace, sql, signal);
      return {
        success: true,
        columns,
        rows,
        rowCount: rows.length,
        stdlibInjectedModules: [],
        quality: trace.quality,
      };
    },
  };
}
