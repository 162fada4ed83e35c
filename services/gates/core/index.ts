export type { BuildFile } from './builds/archives.js';
export { measuredBuild, reportedBuild, type BuildContents } from './builds/assemble.js';
export { deviceFrom } from './builds/benchmark-data.js';
export { findFiles, type FoundFiles } from './builds/find.js';
export { benchmarkParams, benchmarkStem } from './builds/filenames.js';
export { reportsOfTraces } from './builds/trace-reports.js';
export { tracesToProfile } from './causes/diagnose.js';
export { explain } from './causes/explain.js';
export { compare, splitBy, type Comparison } from './causes/growth.js';
export { readProfile } from './causes/profile.js';
export { profileFor } from './causes/source.js';
export { describeCause } from './causes/wording.js';
export { foresee, type Foreseen, type Visit } from './foresight.js';
export { runGate, type GateResult } from './gate.js';
export { describeLoss } from './history/wording.js';
export { sectionKeys } from './metrics/keys.js';
export { describeMetric } from './metrics/table.js';
export { gateBody, gatePage, TONES as VERDICT_TONES, type GateSetting } from './pages/gate-page.js';
export { gateJunit, gateMarkdown } from './pages/gate-text.js';
export { causeWithEvidence } from './pages/metric-section.js';
export {
  describeTrend,
  seriesFigure,
  stepTone,
  trendBody,
  trendPage,
  type TrendLinks,
} from './pages/trend-page.js';
export { budgetAfter, isSettled } from './rounds.js';
export { isNamedBy, metricsOf, type Metric, type Standing } from './standings.js';
export { isMet } from './verdict/budgets.js';
export {
  criticalValue,
  interval95,
  outlierReach,
  pValue,
  tamed,
  variance,
  welch,
  type Estimate,
} from './verdict/inference.js';
export { levelOf, pairedIterations } from './verdict/noise.js';
export { checkRules, keyedRules, keysIn, keysOf } from './verdict/rules.js';
export { natureOf, samplesOf, valuesOf, worsening } from './verdict/samples.js';
export { LEVELS, MIN_SLOW_TO_FAIL, overallVerdict, verdictOf } from './verdict/verdict.js';
export * as gateWording from './wording.js';
export {
  describeBranchLoss,
  describeBudgets,
  describeChange,
  describeResolution,
  describeSlowIterations,
  describeVerdict,
  gatedMetrics,
  shortCommit,
  titleOf,
  VERDICT_WORDS,
} from './wording.js';
