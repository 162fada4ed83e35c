export type { ReportRequest, TraceReport } from './reports.js';
export { createTraceTools } from './trace-tools.js';
