import type { Analysis } from '../analysis/analysis.js';
import type { Config } from '../platform/config.js';
import type { Providers } from '../providers/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { createReportTools, type ReportTools } from './reports.js';
import { createShortcuts, type Shortcuts } from './shortcuts.js';
import { createSqlTools, type SqlTools } from './sql.js';
import { createSummariser } from './summaries.js';
import { createViewTools, type ViewTools } from './views.js';

export type TraceTools = SqlTools & Shortcuts & ViewTools & ReportTools;

interface Dependencies {
  analysis: Analysis;
  traces: Traces;
  skills: Skills;
  config: Config;
  providers: Providers;
}

export const createTraceTools = (dependencies: Dependencies): TraceTools => ({
  ...createSqlTools(dependencies),
  ...createShortcuts(dependencies),
  ...createReportTools(dependencies),
  ...createViewTools(dependencies, createSummariser(dependencies)),
});
