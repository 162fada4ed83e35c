import type { Analysis } from '../analysis/index.js';
import type { Traces } from '../traces/index.js';
import { createSqlTools, type SqlTools } from './sql.js';

export type TraceTools = SqlTools;

export const createTraceTools = (dependencies: { analysis: Analysis; traces: Traces }): TraceTools =>
  createSqlTools(dependencies);
