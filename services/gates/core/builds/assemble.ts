import pMap from 'p-map';
import type { Build, Skipped } from '../../../../schemas/generated/gates/builds.js';
import type { Analyser } from '../../../analysis/analyser.js';
import { distinct } from '../../../platform/collections.js';
import { CodedError, hasCode } from '../../../platform/errors.js';
import { mapInSlices } from '../../../platform/turns.js';
import type { BuildFile } from './archives.js';
import { deviceFrom } from './benchmark-data.js';
import { traceName } from './filenames.js';
import { findInTurn, type Finding, type FoundFiles, type OtherFile } from './find.js';
import { LOOSE_TRACES } from './matching.js';
import { measureBenchmark, type MeasuredBenchmark } from './measure.js';
import { withReported } from './merge.js';
import { joinSessions, type MeasuredSession } from './sessions.js';
import { matchTraces, type FoundTrace, type Session } from './trace-matching.js';

export type BuildContents = Pick<Build, 'device' | 'mapping' | 'benchmarks' | 'skipped'>;

export interface TraceIntake {
  /** Keeps a trace and names it, or throws if it is none. It is given as many at once as the analyser takes. */
  store(file: BuildFile): Promise<string>;
  analyser: Analyser;
}

type OtherFiles = Iterable<OtherFile> | AsyncIterable<OtherFile>;

async function storeTraces(others: OtherFiles, intake: TraceIntake) {
  async function store(file: OtherFile): Promise<{ trace?: FoundTrace; skipped?: Skipped }> {
    if ('reason' in file) return { skipped: file };
    const { filename } = file;
    const trace = { ...traceName(filename), filename };
    try {
      return { trace: { ...trace, traceId: await intake.store(file) } };
    } catch (error) {
      if (!hasCode(error, 'unreadable_trace', 'memory_limit_exceeded', 'query_timeout')) throw error;
      return { trace, skipped: { filename, reason: error.message } };
    } finally {
      await file.discard?.();
    }
  }
  const stored = await pMap(others, store, { concurrency: intake.analyser.concurrency });
  return {
    traces: stored.flatMap(({ trace }) => trace ?? []),
    skipped: stored.flatMap(({ skipped }) => skipped ?? []),
  };
}

/** Without an analyser, it has only what its JSON says. */
async function measureSession(
  { report, stem, iterations }: Session,
  analyser?: Analyser,
): Promise<MeasuredSession> {
  const name = report?.name ?? stem?.replace('_', '.') ?? LOOSE_TRACES;
  const keys = distinct([...(report?.single ?? []), ...(report?.sampled ?? [])].flatMap(Object.keys));
  const bare = { name, fullName: report?.fullName, iterations, reportedMetrics: [], warnings: [] };
  const { fingerprint, ...measured }: MeasuredBenchmark = analyser
    ? await measureBenchmark(bare, { keys, sections: [], declared: [] }, analyser)
    : bare;
  return {
    benchmark: report ? withReported(measured, report) : measured,
    device: report?.device ?? deviceFrom(fingerprint),
    filename: report?.filename,
  };
}

/** The build before any trace is opened. A trace's id is its path. */
export async function reportedBuild({ reports, others }: FoundFiles): Promise<BuildContents> {
  const traces = others.flatMap((file) =>
    'path' in file ? { ...traceName(file.filename), filename: file.filename, traceId: file.path } : [],
  );
  const sessions = await mapInSlices(matchTraces(reports, traces, []), (session) => measureSession(session));
  return { ...joinSessions(sessions), skipped: [] };
}

export async function measuredBuild(
  { reports, mappings, others }: FoundFiles<OtherFiles>,
  intake: TraceIntake,
): Promise<BuildContents> {
  const { skipped, traces } = await storeTraces(others, intake);
  const sessions = matchTraces(reports, traces, skipped);
  if (!sessions.some(({ report, iterations }) => report ?? iterations.some(({ traceId }) => traceId))) {
    const reasons = skipped.slice(0, 3).map(({ filename, reason }) => ` ${filename}: ${reason}`);
    throw new CodedError(
      'empty_build',
      `There is no trace and no JSON with a benchmark.${reasons.join('')}`,
      {
        details: skipped,
      },
    );
  }
  const measured = await mapInSlices(sessions, (session) => measureSession(session, intake.analyser));
  // No figure depends on a name, so only a later look for causes needs the mapping.
  const joined = joinSessions(measured);
  const chosen = await mappings.chooseFor(joined.benchmarks, intake.analyser.concurrency);
  return { ...joined, ...chosen, skipped: [...skipped, ...chosen.skipped] };
}

/** Reads what Macrobenchmark or Microbenchmark wrote. What is no trace, or is over a quota, never piles up on the disk. */
export async function assembleBuild(
  files: AsyncIterable<BuildFile>,
  intake: Finding & TraceIntake,
): Promise<BuildContents> {
  const found = findInTurn(files, intake);
  // After a failure a file may still be unpacking, which the caller must know of to remove it.
  return measuredBuild(found, intake).finally(() => found.others.return());
}
