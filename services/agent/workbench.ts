import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import type { Logger } from '../platform/logger.js';
import type { SkillLibrary } from '../skill-library/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { openTrace, type OpenTrace, type Workbench } from './core/workbench.js';

export interface WorkbenchDependencies {
  log: Logger;
  analysis: Analysis;
  traces: Traces;
  skills: Skills;
  skillLibrary: SkillLibrary;
}

/** Stored traces with the workspace's Skills, through the result cache. */
export async function openWorkbench(
  { log, analysis, traces, skills, skillLibrary }: WorkbenchDependencies,
  actor: Actor,
  { traceId, referenceTraceId }: { traceId?: string | null; referenceTraceId?: string },
): Promise<Workbench> {
  const [catalog, current, reference] = await Promise.all([
    skillLibrary.catalog(actor),
    traceId ? traces.open(actor, traceId) : undefined,
    referenceTraceId ? traces.open(actor, referenceTraceId) : undefined,
  ]);
  const inBackground = (caching: Promise<void>): void =>
    void caching.catch((err: unknown) => log.error({ err }, 'a result was not cached'));
  const withCache = (trace: NonNullable<typeof current>): OpenTrace => ({
    ...openTrace(analysis, trace),
    runSkill: (skillId, params, signal) =>
      skills.analyse(actor, analysis.plan(skillId, params, catalog), trace.id, { signal, inBackground }),
  });
  return { catalog, current: current && withCache(current), reference: reference && withCache(reference) };
}
