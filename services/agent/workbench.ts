import type { Actor } from '../access/index.js';
import { openTrace, type Analysis, type OpenTrace, type Workbench } from '../analysis/index.js';
import type { SkillLibrary } from '../skill-library/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';

export interface WorkbenchDependencies {
  analysis: Analysis;
  traces: Traces;
  skills: Skills;
  skillLibrary: SkillLibrary;
}

/** Stored traces with the workspace's Skills, through the result cache. */
export async function openWorkbench(
  { analysis, traces, skills, skillLibrary }: WorkbenchDependencies,
  actor: Actor,
  { traceId, referenceTraceId }: { traceId?: string | null; referenceTraceId?: string },
): Promise<Workbench> {
  const catalog = await skillLibrary.catalog(actor);
  const open = async (id: string): Promise<OpenTrace> => ({
    ...openTrace(analysis, await traces.open(actor, id)),
    runSkill: (skillId, params, signal) =>
      skills.analyse(actor, analysis.plan(skillId, params, catalog), id, { signal }),
  });
  return {
    catalog,
    current: traceId ? await open(traceId) : undefined,
    reference: referenceTraceId ? await open(referenceTraceId) : undefined,
  };
}
