// What Macrobenchmark's JSON says of each trace beside it, for those who want no build made of them.
import type { Skipped } from '../../../../schemas/generated/gates/builds.js';
import { CodedError } from '../../../platform/errors.js';
import type { BuildFile } from './archives.js';
import type { Reported } from './benchmark-data.js';
import { benchmarkParams, PROFILING_PASS, traceName, whyNotMeasured } from './filenames.js';
import { recognise } from './recognise.js';
import { readResults } from './results-file.js';
import { matchTraces } from './trace-matching.js';

export interface TraceReports {
  /** By a trace's path: its benchmark, that one's parameters and its device. */
  tags: Map<string, Record<string, string>>;
  /** The paths of the JSON files themselves. */
  results: Set<string>;
  /** The filenames of traces that are named as iterations, and were recorded under a profiler. */
  profilingPasses: Set<string>;
  /** Why some JSON was not read. */
  problems: string[];
}

const tagsOf = ({ name, fullName, device }: Reported): Record<string, string> => ({
  ...Object.fromEntries(benchmarkParams(fullName)),
  benchmark: name,
  ...(device && { device: device.name }),
});

export async function reportsOfTraces(files: BuildFile[]): Promise<TraceReports> {
  const [reports, problems, skipped]: [Reported[], string[], Skipped[]] = [[], [], []];
  const results = new Set<string>();
  for (const file of files.filter(({ filename }) => /\.json(\.gz)?$/i.test(filename))) {
    // A file that cannot be read fails later, as the trace that it may be.
    if ((await recognise(file, 0).catch(() => undefined))?.kind !== 'results') continue;
    results.add(file.path);
    try {
      reports.push(...(await readResults(file, { tenantId: '' }, () => Promise.resolve())).benchmarks);
    } catch (error) {
      if (!(error instanceof CodedError)) throw error;
      problems.push(error.message);
    }
  }
  const traces = files
    .filter(({ filename, path }) => !results.has(path) && !whyNotMeasured(filename))
    .map(({ filename, path }) => ({ filename, traceId: path, ...traceName(filename) }));
  const tags = matchTraces(reports, traces, skipped).flatMap(({ report, iterations }) =>
    report ? iterations.map(({ traceId = '' }) => [traceId, tagsOf(report)] as const) : [],
  );
  const passes = skipped.filter(({ reason }) => reason === PROFILING_PASS).map(({ filename }) => filename);
  return { tags: new Map(tags), results, profilingPasses: new Set(passes), problems };
}
