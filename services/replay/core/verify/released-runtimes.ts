// Where the code that ran a release's Skills differs from today's. Its snapshot holds everything else.
import { startAnalysis, type Analysis } from '../../../analysis/analysis.js';
import { batchMetrics } from '../../../analysis/batch-metrics.js';
import type { FileEnding } from '../../../analysis/engine/trace-file.js';
import { assessQuality } from '../../../analysis/quality.js';
import type { Catalog } from '../../../analysis/skills/catalog.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import type { SkillResult } from '../../../analysis/skills/result.js';
import { batchAnswer, pooledAnswer } from '../../../batches/core/index.js';
import type { Config } from '../../../platform/config.js';

export interface Runtime {
  start(this: void, limits: Config['engine'], catalog: Catalog): Promise<Analysis>;
  batchMetrics(this: void, analysed: Analysed): ReturnType<typeof batchMetrics>;
  batchAnswer: typeof batchAnswer;
}

const TODAY: Runtime = { start: startAnalysis, batchMetrics, batchAnswer };

/** It did not read a method trace's header, and took spaces after a text's last line for a line that was cut short. */
const asFirstRead = (ending: FileEnding): FileEnding => ({
  ...ending,
  head: '',
  tail: ending.isMarkup ? ending.tail : ending.tail.replace(/\n +$/, ' '),
});

/** It warned every Skill of every loss, and gave no finding a spot. */
const asFirstGiven = (result: SkillResult): SkillResult => ({
  ...result,
  unrelatedLosses: [],
  diagnostics: result.diagnostics.map((diagnostic) => ({ ...diagnostic, spot: undefined })),
});

const FIRST_RELEASE: Runtime = {
  async start(limits, catalog) {
    // It did not fit advice on what to record to the trace's phone.
    const analysis = await startAnalysis(limits, catalog, undefined, () => (advice) => advice);
    return {
      ...analysis,
      inspect: (trace, signal) =>
        analysis.engine.withTrace(trace, { signal }, (session) =>
          assessQuality({ ...session, ending: asFirstRead(session.ending) }, trace),
        ),
      plan(...call) {
        const plan = analysis.plan(...call);
        return { ...plan, run: async (...on) => asFirstGiven(await plan.run(...on)) };
      },
    };
  },
  // It named a column after a standard metric whatever its table was of.
  batchMetrics: (analysed) => batchMetrics(analysed, () => true),
  // It gave one median for values that fell into clusters.
  batchAnswer: pooledAnswer,
};

const BY_COMMIT = new Map([['2e5b86b', FIRST_RELEASE]]);

export const runtimeOf = (commit = ''): Runtime => BY_COMMIT.get(commit) ?? TODAY;
