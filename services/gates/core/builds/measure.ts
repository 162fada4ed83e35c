import pMap from 'p-map';
import type { Benchmark, Iteration } from '../../../../schemas/generated/gates/builds.js';
import { tryAnalyse, type Analyser } from '../../../analysis/analyser.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import type { Row } from '../../../analysis/skills/rows.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import { sectionKeys } from '../metrics/keys.js';

/** What must be measured, beyond a launch or, where there is none, the frames. */
export interface Needs {
  package?: string;
  keys: string[];
  sections: string[];
  /** Metrics to take from the Skill that declares them. With `params`, even one that is already known. */
  declared: { key: string; skillId: string; params?: Row }[];
}

export type MeasuredBenchmark = Benchmark & { fingerprint?: string };

const valuesIn = ({ metrics }: Analysed): Record<string, number> =>
  Object.fromEntries(metrics.flatMap(({ key, value }) => (value === null ? [] : [[key, value]])));

const mostCommon = (values: (string | undefined)[]): string | undefined =>
  [
    ...groupBy(
      values.filter((value) => value !== undefined),
      (value) => value,
    ),
  ].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];

async function measureTrace({ traceId, metrics: known }: Iteration, needs: Needs, analyser: Analyser) {
  const metrics = { ...known };
  const results: Analysed[] = [];
  const problems: string[] = [];
  const absences: string[] = [];
  const has = (prefix: string): boolean => Object.keys(metrics).some((key) => key.startsWith(prefix));
  const lacks = (pattern: RegExp): boolean =>
    needs.keys.some((key) => pattern.test(key) && !Object.hasOwn(metrics, key));
  async function run(skillId: string, params: Row = {}): Promise<Record<string, number>> {
    if (traceId === undefined || problems.length > 0) return {};
    const result = await tryAnalyse(analyser, traceId, skillId, {
      package: needs.package ?? results[0]?.subject.package,
      ...params,
    });
    if (typeof result === 'string') problems.push(result);
    else results.push(result);
    return typeof result === 'string' ? {} : valuesIn(result);
  }

  const isNew = Object.keys(known).length === 0;
  if (isNew || lacks(/^startup\./))
    Object.assign(metrics, await run('startup_analysis', { metrics_only: true }), known);
  if ((isNew && !has('startup.')) || lacks(/^scrolling\./))
    Object.assign(metrics, await run('scrolling_analysis'), known);
  const subjects = results.map(({ subject }) => subject);
  const app = subjects.find((subject) => subject.package)?.package;
  for (const section of needs.sections) {
    const values = await run('trace_section', { section, package: needs.package ?? app });
    const [time, count] = sectionKeys(section);
    if ('section.count' in values)
      Object.assign(metrics, { [time]: values['section.sum_ms'], [count]: values['section.count'] });
  }
  for (const { key, skillId, params } of needs.declared) {
    if (!params && Object.hasOwn(metrics, key)) continue;
    delete metrics[key];
    await run(skillId, { package: needs.package ?? app, ...params });
    const { value, label, missingReason } =
      results.at(-1)?.metrics.find((metric) => metric.key === key) ?? {};
    if (problems.length > 0 || value === undefined) continue;
    if (value === null) absences.push(`gave no value for ${label}. ${missingReason ?? ''}`.trim());
    else metrics[key] = value;
  }
  const [first] = results;
  const isIncomplete = results.some(({ diagnostics }) =>
    diagnostics.some(({ id }) => id === 'trace_quality'),
  );
  return {
    metrics,
    app,
    startupType: subjects[0]?.startup_type,
    fingerprint: first?.traceMetadata.buildFingerprint,
    isIncomplete,
    remarks: [...problems.map((problem) => `could not be analysed. ${problem}`), ...absences],
  };
}

/** Adds what `needs` asks for from the benchmark's traces. Values that it already has stay, unless they are of another app. */
export async function measureBenchmark(
  benchmark: Benchmark,
  needs: Needs,
  analyser: Analyser,
): Promise<MeasuredBenchmark> {
  if (!benchmark.iterations.some(({ traceId }) => traceId)) return benchmark;
  const isOtherApp = needs.package !== undefined && needs.package !== benchmark.package;
  const reportedOnly = (metrics: Iteration['metrics']) =>
    Object.fromEntries(Object.entries(metrics).filter(([key]) => benchmark.reportedMetrics.includes(key)));
  const iterations = benchmark.iterations.map((iteration) =>
    isOtherApp ? { ...iteration, metrics: reportedOnly(iteration.metrics) } : iteration,
  );
  const measure = (iteration: Iteration, app: string | undefined) =>
    measureTrace(iteration, { ...needs, package: app }, analyser);
  const options = { concurrency: analyser.concurrency };

  const given = needs.package ?? benchmark.package;
  const firstLook = await pMap(
    iterations,
    async (iteration) => ({ iteration, ...(await measure(iteration, given)) }),
    options,
  );
  // Each trace picks its app by itself, and one may have picked the launcher.
  const app = given ?? mostCommon(firstLook.map((found) => found.app));
  const all = await pMap(
    firstLook,
    async (found) =>
      given || (found.app ?? app) === app ? found : { ...found, ...(await measure(found.iteration, app)) },
    options,
  );

  const startupType = benchmark.startupType ?? mostCommon(all.map((found) => found.startupType));
  const isOtherType = (found: (typeof all)[number]): boolean =>
    (found.startupType ?? startupType) !== startupType;
  const about = (test: (found: (typeof all)[number]) => boolean, what: string): string[] => {
    const indices = distinct(all.filter(test).map(({ iteration }) => iteration.index));
    return indices.length > 0
      ? [`${indices.length === 1 ? 'Iteration' : 'Iterations'} ${indices.join(', ')} ${what}`]
      : [];
  };
  return {
    ...benchmark,
    package: app,
    startupType,
    fingerprint: mostCommon(all.map((found) => found.fingerprint)),
    iterations: all.map((found) => ({
      ...found.iteration,
      metrics: isOtherType(found) ? reportedOnly(found.iteration.metrics) : found.metrics,
    })),
    warnings: distinct([
      ...benchmark.warnings,
      ...about(({ isIncomplete }) => isIncomplete, 'lost data or came cut short.'),
      ...about(
        isOtherType,
        `did not start ${startupType} as the rest did. What the traces say of those launches is left out.`,
      ),
      ...distinct(all.flatMap(({ remarks }) => remarks)).flatMap((remark) =>
        about(({ remarks }) => remarks.includes(remark), remark),
      ),
    ]),
  };
}
