import type {
  CriticalPath,
  CriticalPathRequest,
} from '../../schemas/generated/trace-tools/critical-paths.js';
import type {
  FlameAnalysis,
  FlameFigures,
  FlameOptions,
} from '../../schemas/generated/trace-tools/flame-graphs.js';
import type { AiSummary } from '../../schemas/generated/trace-tools/sql.js';
import type { TemplateAnswer, TemplateRequest } from '../../schemas/generated/trace-tools/templates.js';
import type { Actor } from '../access/index.js';
import { CodedError } from '../platform/errors.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { analyseCriticalPath, describeCriticalPath } from './core/critical-path.js';
import {
  analyseFlame,
  describeFlame,
  flameAvailability,
  type FlameAvailability,
} from './core/flame-analysis.js';
import { flameImage, flamePage } from './core/flame-figure.js';
import { threadProfile } from './core/profile.js';
import type { RunSkill } from './core/runs.js';
import { toSpeedscope, type SpeedscopeFile } from './core/speedscope.js';
import { runTemplate, templateFor, type TemplateName, type TemplateResult } from './core/templates.js';
import type { Summarise } from './summaries.js';

type Tool<Request, Result> = (
  actor: Actor,
  request: Request & { traceId: string },
  signal?: AbortSignal,
) => Promise<Result>;
type Summarised<Analysis> = { analysis: Analysis; aiSummary?: AiSummary };

export interface ViewTools {
  template<Name extends TemplateName>(
    actor: Actor,
    name: Name,
    request: TemplateRequest,
    signal?: AbortSignal,
  ): Promise<TemplateResult<Name>>;
  templateForQuestion: Tool<{ question: string; packageName?: string }, Omit<TemplateAnswer, 'success'>>;
  flameAvailability: Tool<object, FlameAvailability>;
  flameGraph: Tool<FlameOptions & { includeAi?: boolean; question?: string }, Summarised<FlameAnalysis>>;
  flameSummary: Tool<
    { analysis?: FlameFigures; options?: FlameOptions; question?: string },
    { aiSummary: AiSummary; analysis?: FlameAnalysis }
  >;
  flameSvg: Tool<FlameOptions, string>;
  flamePage: Tool<FlameOptions, string>;
  speedscope: Tool<FlameOptions, SpeedscopeFile>;
  criticalPath: Tool<CriticalPathRequest, Summarised<CriticalPath>>;
}

/** Templates, flame graphs and critical paths of stored traces. */
export function createViewTools(
  { skills, traces }: { skills: Skills; traces: Traces },
  summarise: Summarise,
): ViewTools {
  const on =
    (actor: Actor, { traceId }: { traceId: string }, signal?: AbortSignal): RunSkill =>
    (skillId, params) =>
      skills.execute(actor, { skillId, traceId, params }, signal);

  const summariseFlame = (actor: Actor, figures: FlameFigures, question?: string, signal?: AbortSignal) =>
    summarise(actor, { figures, plainSummary: describeFlame(figures), question }, signal);

  return {
    async template(actor, name, request, signal) {
      if (
        name === 'cpu_core_distribution' &&
        (request.threadId ?? request.utid ?? request.packageName) === undefined
      )
        throw new CodedError('invalid_request', 'Name the thread: give threadId, utid or packageName.');
      return runTemplate(on(actor, request, signal), name, request);
    },

    async templateForQuestion(actor, request, signal) {
      const { traceId, question, packageName } = request;
      const templateName = templateFor(question);
      if (templateName)
        return {
          templateUsed: true,
          templateName,
          ...(await runTemplate(on(actor, request, signal), templateName, { packageName })),
        };
      await traces.open(actor, traceId);
      return {
        templateUsed: false,
        message: 'No template fits. Ask about blocking, CPU cores or frames, or use /api/skills/analyze.',
      };
    },

    flameAvailability: (...call) => flameAvailability(on(...call)),

    async flameGraph(actor, request, signal) {
      const analysis = await analyseFlame(on(actor, request, signal), request);
      if (request.includeAi === false) return { analysis };
      return { analysis, aiSummary: await summariseFlame(actor, analysis, request.question, signal) };
    },

    async flameSummary(actor, request, signal) {
      const { traceId, analysis: given, options = {}, question } = request;
      if (given) {
        await traces.open(actor, traceId);
        return { aiSummary: await summariseFlame(actor, given, question, signal) };
      }
      const analysis = await analyseFlame(on(actor, request, signal), options);
      return { analysis, aiSummary: await summariseFlame(actor, analysis, question, signal) };
    },

    flameSvg: async (actor, request, signal) =>
      flameImage(await analyseFlame(on(actor, request, signal), request)),

    async flamePage(actor, request, signal) {
      const profile = await threadProfile(on(actor, request, signal), request);
      return flamePage((await traces.open(actor, request.traceId)).filename, profile, request);
    },

    async speedscope(actor, request, signal) {
      const profile = await threadProfile(on(actor, request, signal), request);
      return toSpeedscope((await traces.open(actor, request.traceId)).filename, profile);
    },

    async criticalPath(actor, request, signal) {
      const analysis = await analyseCriticalPath(on(actor, request, signal), request);
      if (request.includeAi === false) return { analysis };
      const asked = {
        figures: analysis,
        plainSummary: describeCriticalPath(analysis),
        question: request.question,
      };
      return { analysis, aiSummary: await summarise(actor, asked, signal) };
    },
  };
}
