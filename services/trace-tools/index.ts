import type { Analysis } from '../analysis/index.js';
import type { Skills } from '../skills/index.js';
import type { Traces } from '../traces/index.js';
import { createShortcuts, type Shortcuts } from './shortcuts.js';
import { createSqlTools, type SqlTools } from './sql.js';
import { summariseFromFigures, type Summarise } from './summaries.js';
import { createViewTools, type ViewTools } from './views.js';

export type { Summarise } from './summaries.js';
export type TraceTools = SqlTools & Shortcuts & ViewTools;

export const createTraceTools = ({
  analysis,
  traces,
  skills,
  summarise = summariseFromFigures,
}: {
  analysis: Analysis;
  traces: Traces;
  skills: Skills;
  summarise?: Summarise;
}): TraceTools => ({
  ...createSqlTools({ analysis, traces }),
  ...createShortcuts({ skills }),
  ...createViewTools({ skills, traces }, summarise),
});
