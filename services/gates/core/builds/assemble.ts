import type { Build, Skipped } from '../../../../schemas/generated/gates/builds.js';
import type { Analyser } from '../../../analysis/analyser.js';
import { distinct } from '../../../platform/collections.js';
import { CodedError, hasCode } from '../../../platform/errors.js';
import type { Caller } from '../../../platform/offload.js';
import { mapInSlices } from '../../../platform/turns.js';
import { filesIn, type BuildFile, type Unpacking } from './archives.js';
import { checkWeight, deviceFrom, type Reported } from './benchmark-data.js';
import { traceName } from './filenames.js';
import { BuildMappings, type MappingIntake } from './mapping.js';
import { LOOSE_TRACES } from './matching.js';
import { measureBenchmark } from './measure.js';
import { withReported } from './merge.js';
import { recognise } from './recognise.js';
import { readResults } from './results-file.js';
import { joinSessions, type MeasuredSession } from './sessions.js';
import { matchTraces, type FoundTrace, type Session } from './trace-matching.js';

const LITTLE_JSON_BYTES = 128 << 10;

export type BuildContents = Pick<Build, 'device' | 'mapping' | 'benchmarks' | 'skipped'>;

export interface Intake extends Unpacking, Caller, MappingIntake {
  maxFiles: number;
  /** Keeps a trace and names it, or throws if it is none. */
  store(file: BuildFile): Promise<string>;
  analyser: Analyser;
  /** Called before much is read. It may wait. */
  makeRoom?(): Promise<unknown>;
}

async function readFiles(given: AsyncIterable<BuildFile>, intake: Intake) {
  const skipped: Skipped[] = [];
  const traces: FoundTrace[] = [];
  const reports: Reported[] = [];
  const mappings = new BuildMappings(intake);
  const filenameByDigest = new Map<string, string>();
  const weight = { bytes: 0, series: 0 };
  let jsonBytes = 0;
  const willRead = async (bytes: number) => (jsonBytes += bytes) > LITTLE_JSON_BYTES && intake.makeRoom?.();

  async function read(file: BuildFile): Promise<void> {
    const { filename } = file;
    const found = await recognise(file, intake.maxBytes);
    if (found.kind === 'skip') {
      skipped.push({ filename, reason: found.reason, holdsBenchmarks: found.holdsBenchmarks });
    } else if (found.kind === 'mapping') {
      await mappings.add(file);
    } else if (found.kind === 'results') {
      const { digest, benchmarks, ...own } = await readResults(file, intake, willRead);
      // A copy is no second session: counting it would make the noise look smaller.
      const original = filenameByDigest.get(digest);
      if (original) return void skipped.push({ filename, reason: `It is a copy of ${original}.` });
      filenameByDigest.set(digest, filename);
      weight.bytes += own.weight.bytes;
      weight.series += own.weight.series;
      checkWeight(filename, weight);
      reports.push(...benchmarks);
    } else {
      const traceId = await intake.store(file).catch((error: unknown) => {
        if (!hasCode(error, 'unreadable_trace', 'memory_limit_exceeded', 'query_timeout')) throw error;
        return void skipped.push({ filename, reason: error.message });
      });
      traces.push({ ...traceName(filename), filename, traceId });
    }
  }

  let count = 0;
  for await (const outer of given) {
    for await (const file of filesIn(outer, intake)) {
      if (++count > intake.maxFiles)
        throw new CodedError('invalid_request', `A build may have ${intake.maxFiles} files.`);
      await read(file);
    }
  }
  return { skipped, traces, reports, mappings };
}

async function measureSession(
  { report, stem, iterations }: Session,
  analyser: Analyser,
): Promise<MeasuredSession> {
  const name = report?.name ?? stem?.replace('_', '.') ?? LOOSE_TRACES;
  const keys = distinct([...(report?.single ?? []), ...(report?.sampled ?? [])].flatMap(Object.keys));
  const { fingerprint, ...measured } = await measureBenchmark(
    { name, fullName: report?.fullName, iterations, reportedMetrics: [], warnings: [] },
    { keys, sections: [], declared: [] },
    analyser,
  );
  return {
    benchmark: report ? withReported(measured, report) : measured,
    device: report?.device ?? deviceFrom(fingerprint),
    filename: report?.filename,
  };
}

/** Reads what Macrobenchmark or Microbenchmark wrote. */
export async function assembleBuild(files: AsyncIterable<BuildFile>, intake: Intake): Promise<BuildContents> {
  const { skipped, traces, reports, mappings } = await readFiles(files, intake);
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
  const chosen = await mappings.chooseFor(joined.benchmarks);
  return { ...joined, ...chosen, skipped: [...skipped, ...chosen.skipped] };
}
