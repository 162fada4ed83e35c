import type { Actor } from '../access/index.js';
import type { Content } from '../analysis/html/html.js';
import { overviewOf, type Overview } from './core/overview/overview.js';
import { presentRun } from '../analysis/skills/present.js';
import type { Row } from '../analysis/skills/rows.js';
import { fingerprint } from '../platform/hash.js';
import { sharedWork } from '../platform/shared-work.js';
import type { Skills } from '../skills/index.js';
import { alone, flamesOf } from './core/report.js';
import type { RunSkill } from './core/runs.js';

const LINGER_MS = 15_000;

export interface ReportRequest {
  traceId: string;
  /** Without one, the Skills are those that the trace calls for. */
  skillId?: string;
  params: Row;
}

export interface TraceReport {
  overview: Overview;
  /** By Skill. */
  flames: Map<string, Content>;
}

export interface ReportTools {
  /** What `tracehound analyze` finds. It asks no model, and those who want it at the same time share the work. */
  report(actor: Actor, request: ReportRequest, signal: AbortSignal): Promise<TraceReport>;
  /** One Skill's, with its model steps. */
  reportWithModel(actor: Actor, request: Required<ReportRequest>, signal: AbortSignal): Promise<TraceReport>;
}

export function createReportTools({ skills }: { skills: Skills }): ReportTools {
  const join = sharedWork<TraceReport>(LINGER_MS);

  async function make(actor: Actor, { traceId, skillId, params }: ReportRequest, signal: AbortSignal) {
    const analyser = skills.analyser(actor, signal);
    const run: RunSkill = async (id, given) =>
      presentRun(await analyser.analyse(traceId, id, given), { cached: false, startedAt: 0 });
    const overview = skillId
      ? alone(await analyser.analyse(traceId, skillId, params))
      : await overviewOf(analyser, traceId, params);
    return { overview, flames: await flamesOf(overview.reports, run, params) };
  }

  return {
    report: (actor, request, signal) =>
      join(
        fingerprint([actor.tenantId, actor.workspaceId, request]),
        (shared) => make(actor, request, shared),
        signal,
      ),

    reportWithModel: async (actor, request, signal) => ({
      overview: alone(await skills.execute(actor, request, signal)),
      flames: new Map(),
    }),
  };
}
