export { startAnalysis, type Analysis, type Plan, type RunOptions } from './analysis.js';
export { aggregate, batchStatus, typicalOrdinal } from './batch/aggregate.js';
export { analyseEntry, batchMetrics } from './batch/entry.js';
export type { BuildFile } from './builds/archives.js';
export { assembleBuild, type BuildContents } from './builds/assemble.js';
export { deviceFrom } from './builds/benchmark-data.js';
export { measureBenchmark, type Analyser } from './builds/measure.js';
export { compareSnapshots, DEFAULT_METRIC_KEYS, onlySignificant } from './comparison/compare.js';
export * from './scenes/index.js';
export * from './replay/index.js';
export * from './agent/index.js';
export * from './mcp/index.js';
export * from './source/index.js';
export * from './capture/index.js';
export * from './engine/index.js';
export * from './tools/index.js';
export { runGate, type GateResult } from './gate/gate.js';
export {
  devicesOf,
  looseBuild,
  matchSides,
  onDevice,
  type GateBuild,
  type GateSides,
} from './gate/matching.js';
export { budgetAfter, isSettled } from './gate/rounds.js';
export { checkRules, keyedRules } from './gate/rules.js';
export { trendOf } from './gate/trend.js';
export * as gateWording from './gate/wording.js';
export { analysisPage } from './report/analysis-page.js';
export { batchAnswer, batchCsv, batchPage, measuredSpreads, type BatchView } from './report/batch-page.js';
export { comparisonPage } from './report/comparison-page.js';
export { gatePage } from './report/gate-page.js';
export { gateJunit, gateMarkdown } from './report/gate-text.js';
export { CONTENT_SECURITY_POLICY, messagePage } from './report/page.js';
export { trendPage } from './report/trend-page.js';
export * from './skills/index.js';
export { groupOf } from './standard-metrics.js';
