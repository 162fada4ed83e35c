import type {
  Intent,
  NoSkillMatch,
  SkillDetail,
  SkillListing,
  SkillRun,
  Vendor,
} from '../../schemas/generated/skills.js';
import { can, type Actor } from '../access/index.js';
import type { Analyser } from '../analysis/analyser.js';
import type { Analysis, Plan, RunOptions } from '../analysis/analysis.js';
import { matchIntent } from '../analysis/skills/intent.js';
import {
  describeSkill,
  listSkill,
  presentRun,
  toAnalysed,
  type Analysed,
} from '../analysis/skills/present.js';
import { requireAi } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Ask } from '../platform/models/calls.js';
import type { Providers } from '../providers/index.js';
import type { SkillLibrary } from '../skill-library/index.js';
import type { NewTrace, Traces } from '../traces/index.js';
import { noSkillMatch, skillToRun, toIntent, toVendor, VENDOR_SKILL } from './questions.js';
import { createResultCache } from './result-cache.js';

export interface SkillRequest {
  skillId: string;
  traceId: string;
  packageName?: string;
  params?: Record<string, unknown>;
}

export type SkillQuestion = Omit<SkillRequest, 'skillId'> & { skillId?: string; question?: string };

export interface AnalyseOptions extends RunOptions {
  /** Takes over the wait for the result to be cached, so that the caller's next Skill can start meanwhile. */
  inBackground?: (caching: Promise<void>) => void;
  /** Skips model steps, for work whose figures must follow from the trace alone. */
  withoutModel?: boolean;
}

export interface Skills {
  list(actor: Actor): Promise<SkillListing[]>;
  describe(actor: Actor, skillId: string): Promise<SkillDetail>;
  /** One of the workspace's Skills as it is now, with checked parameters. */
  plan(actor: Actor, skillId: string, params: Record<string, unknown>): Promise<Plan>;
  execute(actor: Actor, request: SkillRequest, signal?: AbortSignal): Promise<SkillRun>;
  /** Executes the Skill that is named, or else the one that the question calls for. */
  answer(actor: Actor, request: SkillQuestion, signal?: AbortSignal): Promise<SkillRun | NoSkillMatch>;
  detectIntent(actor: Actor, question: string): Promise<Intent>;
  detectVendor(actor: Actor, traceId: string, signal?: AbortSignal): Promise<Vendor>;
  /** Runs a plan on a stored trace, or takes its result from the cache. */
  analyse(actor: Actor, plan: Plan, traceId: string, options: AnalyseOptions): Promise<Analysed>;
  /** The same, as builds and gates ask for it: with no model. `unstored` are traces that have no row yet, by id. */
  analyser(actor: Actor, signal: AbortSignal, unstored?: Map<string, NewTrace>): Analyser;
}

interface Dependencies {
  config: Config;
  db: Database;
  providers: Providers;
  traces: Traces;
  analysis: Analysis;
  skillLibrary: SkillLibrary;
}

const paramsOf = ({ packageName, params }: SkillQuestion): Record<string, unknown> => ({
  ...params,
  ...(packageName && { package: packageName }),
});

export function createSkills(dependencies: Dependencies): Skills {
  const { config, db, providers, traces, analysis, skillLibrary } = dependencies;
  const cache = createResultCache(db);

  // No workspace can change a built-in Skill, so for one of those the database need not be asked.
  const catalogWith = async (actor: Actor, skillId: string) =>
    analysis.catalog.has(skillId) ? analysis.catalog : skillLibrary.catalog(actor);

  const planOf: Skills['plan'] = async (actor, skillId, params) =>
    analysis.plan(skillId, params, await catalogWith(actor, skillId));

  const matchesFor = async (actor: Actor, question: string) =>
    matchIntent(question, (await skillLibrary.catalog(actor)).all());

  async function analyse(
    actor: Actor,
    plan: Plan,
    traceId: string,
    { inBackground, withoutModel, ...options }: AnalyseOptions,
  ) {
    const trace = await traces.open(actor, traceId);
    const cacheKey = plan.cacheKey + (trace.mapping?.sha256 ?? '');
    const known = await cache.get(actor, trace, cacheKey);
    let hasAsked = false;
    const ask: Ask = async (question) => {
      hasAsked = true;
      if (withoutModel) return undefined;
      requireAi(config.ai, 'llm_skill_step');
      // A job has no origin and no permissions: they were checked when it was asked for.
      if (actor.origin && !can(actor, 'agent:run')) return undefined;
      return providers.complete(actor, question, options.signal);
    };
    const result = known ?? (await plan.run(trace, { ...options, ask }));
    // Not even a skipped model step is kept, since a model may be there next time.
    if (!known && result.success && !hasAsked) {
      const caching = cache.put(actor, trace, cacheKey, result);
      if (inBackground) inBackground(caching);
      else await caching;
    }
    return { analysed: toAnalysed(result, trace.quality), cached: known !== undefined };
  }

  const execute: Skills['execute'] = async (actor, request, signal) => {
    const startedAt = performance.now();
    const { skillId, traceId } = request;
    const plan = await planOf(actor, skillId, paramsOf(request));
    const { analysed, cached } = await analyse(actor, plan, traceId, { signal });
    return presentRun(analysed, { traceId, cached, startedAt });
  };

  return {
    plan: planOf,
    execute,

    list: async (actor) => (await skillLibrary.catalog(actor)).all().map(listSkill),

    describe: async (actor, skillId) => describeSkill((await catalogWith(actor, skillId)).get(skillId)),

    async answer(actor, request, signal) {
      const { question = '', traceId } = request;
      if (!request.skillId && !question.trim())
        throw new CodedError('invalid_request', 'Send a "question" or a "skillId".');
      const skillId = request.skillId || skillToRun(await matchesFor(actor, question), paramsOf(request));
      if (skillId) return execute(actor, { ...request, skillId }, signal);
      // An unknown trace is refused whatever the question.
      await traces.open(actor, traceId);
      return noSkillMatch(traceId);
    },

    detectIntent: async (actor, question) => toIntent(await matchesFor(actor, question)),

    detectVendor: async (actor, traceId, signal) =>
      toVendor((await analyse(actor, analysis.plan(VENDOR_SKILL, {}), traceId, { signal })).analysed),

    analyse: async (...args) => (await analyse(...args)).analysed,

    analyser: (actor, signal, unstored) => ({
      concurrency: analysis.engine.concurrency,
      catalog: () => skillLibrary.catalog(actor),
      async analyse(traceId, skillId, params) {
        const [plan, trace] = [await planOf(actor, skillId, params), unstored?.get(traceId)];
        if (!trace) return (await analyse(actor, plan, traceId, { signal, withoutModel: true })).analysed;
        return toAnalysed(
          await plan.run({ tenantId: actor.tenantId, ...trace.staged }, { signal }),
          trace.quality,
        );
      },
    }),
  };
}
