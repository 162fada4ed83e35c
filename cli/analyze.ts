import type { SkillRun } from '../schemas/generated/skills.js';
import type { Analyser } from '../services/analysis/analyser.js';
import { presentRun } from '../services/analysis/skills/present.js';
import type { Row } from '../services/analysis/skills/rows.js';
import { loadConfig } from '../services/platform/config.js';
import {
  alone,
  flameOptionsOf,
  flamesOf,
  overviewOf,
  overviewPage,
  threadProfile,
  toSpeedscope,
} from '../services/trace-tools/core/index.js';
import { localSkills } from './local-skills.js';
import { localTrace, mappingIfGiven, startLocalAnalysis } from './local-trace.js';
import { saveIfAsked } from './output.js';
import { paramsOf, type SkillOptions } from './skill-options.js';
import { formatOverview } from './summary.js';

export interface AnalyzeOptions extends SkillOptions {
  json?: boolean;
  html?: string;
  speedscope?: string;
}

export async function analyze(path: string, options: AnalyzeOptions): Promise<void> {
  const { catalog, skillId } = await localSkills(options);
  const analysis = await startLocalAnalysis(loadConfig().engine, catalog);
  try {
    const params = paramsOf(options);
    // A wrong id or parameter is refused before the trace is loaded.
    if (skillId) analysis.plan(skillId, params);
    const trace = await localTrace(analysis, path, await mappingIfGiven(options.mapping));
    // The report and the export read runs that the summary has made.
    const made = new Map<string, SkillRun>();
    const run = async (id: string, given: Row): Promise<SkillRun> => {
      const [plan, startedAt] = [analysis.plan(id, given), performance.now()];
      const result =
        made.get(plan.cacheKey) ?? presentRun(await trace.analyse(plan), { cached: false, startedAt });
      made.set(plan.cacheKey, result);
      return result;
    };
    const analyser: Analyser = {
      concurrency: 1,
      catalog: () => Promise.resolve(catalog),
      analyse: (_traceId, id, given) => run(id, given),
    };
    const overview = skillId ? alone(await run(skillId, params)) : await overviewOf(analyser, path, params);
    const { success, runs, worst, reports, failures } = overview;
    if (!success) process.exitCode = 1;

    const { sha256, sizeBytes: size, quality } = trace;
    const result = {
      success,
      trace: { path, size, sha256, quality },
      worst: worst && { skillId: reports[0]?.skillId, ...worst },
      failures,
      runs,
    };
    console.log(options.json ? JSON.stringify(result, null, 2) : formatOverview(path, quality, overview));
    await saveIfAsked(options.html, async () =>
      overviewPage(trace.filename, overview, await flamesOf(reports, run, params)),
    );
    await saveIfAsked(options.speedscope, async () =>
      JSON.stringify(toSpeedscope(trace.filename, await threadProfile(run, flameOptionsOf(params)))),
    );
  } finally {
    await analysis.engine.close();
  }
}
