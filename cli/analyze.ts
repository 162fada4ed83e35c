import { basename } from 'node:path';
import type { SkillRun } from '../schemas/generated/skills.js';
import { startAnalysis } from '../services/analysis/analysis.js';
import { analysisPage } from '../services/analysis/html/analysis-page.js';
import { presentRun } from '../services/analysis/skills/present.js';
import { loadConfig } from '../services/platform/config.js';
import { localSkills } from './local-skills.js';
import { localTrace, mappingIfGiven } from './local-trace.js';
import { saveIfAsked } from './output.js';
import { paramsOf, type SkillOptions } from './skill-options.js';
import { formatQuality, formatRun } from './summary.js';

const DEFAULT_SKILLS = ['startup_analysis', 'scrolling_analysis'];

export interface AnalyzeOptions extends SkillOptions {
  json?: boolean;
  html?: string;
}

const measuredAnything = (run: SkillRun): boolean => run.metrics.some(({ value }) => value !== null);

export async function analyze(path: string, options: AnalyzeOptions): Promise<void> {
  const { catalog, skillId } = await localSkills(options);
  const analysis = await startAnalysis(loadConfig().engine, catalog);
  try {
    const plans = (skillId ? [skillId] : DEFAULT_SKILLS).map((id) => analysis.plan(id, paramsOf(options)));
    const trace = await localTrace(analysis, path, await mappingIfGiven(options.mapping));
    const runs: SkillRun[] = [];
    for (const plan of plans) {
      const startedAt = performance.now();
      runs.push(presentRun(await trace.analyse(plan), { cached: false, startedAt }));
    }
    const success = runs.every((run) => run.success);
    if (!success) process.exitCode = 1;

    // Where nothing was measured, every Skill's advice on what to record is the answer.
    const shown = runs.some(measuredAnything)
      ? runs.filter((run) => measuredAnything(run) || !run.success)
      : runs;
    const { sha256, sizeBytes: size, quality } = trace;
    console.log(
      options.json
        ? JSON.stringify({ success, trace: { path, size, sha256, quality }, runs }, null, 2)
        : [formatQuality(path, quality), ...shown.map(formatRun)].join('\n\n'),
    );
    await saveIfAsked(options.html, () => analysisPage(basename(path), shown));
  } finally {
    await analysis.engine.close();
  }
}
