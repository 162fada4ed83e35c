import { resolve } from 'node:path';
import { batchCsv, batchPage, typicalOrdinal } from '../../services/batches/core/index.js';
import { distinct } from '../../services/platform/collections.js';
import { loadConfig } from '../../services/platform/config.js';
import { localSkills } from '../local-skills.js';
import { startLocalAnalysis } from '../local-trace.js';
import { progressOf, saveIfAsked } from '../output.js';
import { paramsOf, type SkillOptions } from '../skill-options.js';
import { traceInputs } from './files.js';
import { fileAnalyser, localBatch } from './local-batch.js';
import { formatBatch } from './text.js';

export interface BatchOptions extends SkillOptions {
  concurrency?: number;
  groupBy?: string[];
  json?: boolean;
  html?: string;
  csv?: string;
}

export async function batch(paths: string[], options: BatchOptions): Promise<void> {
  const config = loadConfig();
  const absolute = (names: (string | undefined)[]): string[] => distinct(names).map((name) => resolve(name));
  const files = await traceInputs(
    absolute(paths),
    absolute([options.html, options.mapping]),
    config.batches.maxTraces,
  );

  const { catalog, skillId = 'startup_analysis' } = await localSkills(options);
  const threads = options.concurrency ?? config.engine.threads;
  const analysis = await startLocalAnalysis({ ...config.engine, threads }, catalog);
  try {
    const input = { skillId, params: paramsOf(options), groupBy: options.groupBy };
    // A wrong Skill or input is refused once, and not for each trace.
    analysis.plan(skillId, input.params);
    const analyser = await fileAnalyser(analysis, options.mapping);
    const view = await localBatch(analyser, input, files, { onFinished: progressOf(files.length) });
    if (view.status !== 'completed') process.exitCode = 1;
    console.log(
      options.json
        ? JSON.stringify({ success: view.status === 'completed', run: view }, null, 2)
        : formatBatch(view),
    );

    await saveIfAsked(options.csv, () => batchCsv(view.perTrace, input.groupBy));
    await saveIfAsked(options.html, async () => {
      // Analysing one trace again costs less than keeping the evidence of all.
      const file = files[typicalOrdinal(view.perTrace) ?? -1];
      const typical = file && {
        ordinal: file.ordinal,
        analysed: await analyser.analyse(file.label, skillId, input.params),
      };
      return batchPage(view, typical);
    });
  } finally {
    await analysis.engine.close();
  }
}
