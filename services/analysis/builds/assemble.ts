import type { Benchmark, Device, Skipped } from '../../../schemas/generated/builds.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { CodedError, hasCode, messageOf } from '../../platform/errors.js';
import { openZip } from '../../platform/zip.js';
import { LOOSE_TRACES } from '../gate/matching.js';
import { deviceFrom, readBenchmarkData, type Reported } from './benchmark-data.js';
import { classify, matchKey } from './filenames.js';
import { measureBenchmark, type Analyser } from './measure.js';
import { withReported } from './merge.js';

const MAX_FILES = 2000;
const MAX_JSON_BYTES = 64 << 20;

export interface BuildFile {
  /** A label, never a path on this machine. */
  filename: string;
  content(): AsyncIterable<Uint8Array>;
}

export interface BuildContents {
  device?: Device;
  benchmarks: Benchmark[];
  skipped: Skipped[];
}

interface StoredTrace {
  filename: string;
  traceId: string;
  stem?: string;
  index?: number;
  date?: string;
}

/** A ZIP's files. The sizes that it declares are checked first, and each stream is held to its own. */
export async function* filesInZip(
  path: string,
  filename: string,
  maxBytes: number,
): AsyncGenerator<BuildFile> {
  const broken = (error: unknown): CodedError =>
    new CodedError(
      'invalid_archive',
      `${filename} cannot be read as a ZIP: ${messageOf(error)}. Create it again.`,
    );
  const zip = await openZip(path).catch((error: unknown) => Promise.reject(broken(error)));
  try {
    const total = zip.entries.reduce((bytes, { sizeBytes }) => bytes + sizeBytes, 0);
    if (total > maxBytes) {
      throw new CodedError(
        'trace_too_large',
        `${filename} unpacks to ${total} bytes, over the limit of ${maxBytes}. Raise SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES.`,
      );
    }
    for (const entry of zip.entries) {
      const content = async function* (): AsyncGenerator<Uint8Array> {
        try {
          yield* (await entry.open()) as AsyncIterable<Uint8Array>;
        } catch (error) {
          throw broken(error);
        }
      };
      yield { filename: entry.name, content };
    }
  } finally {
    zip.close();
  }
}

async function readJson(file: BuildFile): Promise<ReturnType<typeof readBenchmarkData>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.content()) {
    size += chunk.length;
    if (size > MAX_JSON_BYTES)
      throw new CodedError(
        'invalid_benchmark_data',
        `${file.filename} is larger than ${MAX_JSON_BYTES} bytes.`,
      );
    chunks.push(chunk);
  }
  return readBenchmarkData(file.filename, Buffer.concat(chunks));
}

/** One trace an iteration. A folder that was not emptied between runs has older ones too. */
function iterationsOf(traces: StoredTrace[], skipped: Skipped[]): Benchmark['iterations'] {
  const byName = traces.toSorted((a, b) => a.filename.localeCompare(b.filename, 'en', { numeric: true }));
  const numbered = byName.map((trace, position) => ({ ...trace, index: trace.index ?? position }));
  return [...groupBy(numbered, ({ index }) => String(index)).values()]
    .map((rivals) => {
      const [{ index, traceId, filename }, ...older] = rivals.sort((a, b) =>
        (b.date ?? '').localeCompare(a.date ?? ''),
      );
      skipped.push(
        ...older.map((trace) => ({
          filename: trace.filename,
          reason: `${filename} is the same iteration, and is no older.`,
        })),
      );
      return { index, traceId, metrics: {} };
    })
    .sort((a, b) => a.index - b.index);
}

/** Reads Macrobenchmark's output. `store` keeps a trace and names it, or throws if it is none. */
export async function assembleBuild<File extends BuildFile>(
  files: AsyncIterable<File>,
  store: (file: File) => Promise<string>,
  analyser: Analyser,
): Promise<BuildContents> {
  const skipped: Skipped[] = [];
  const traces: StoredTrace[] = [];
  const unreadable: Pick<StoredTrace, 'stem' | 'index'>[] = [];
  const reports = new Map<string, Reported>();
  const devices: (Device | undefined)[] = [];
  let count = 0;
  for await (const file of files) {
    if (++count > MAX_FILES) throw new CodedError('invalid_request', `A build may have ${MAX_FILES} files.`);
    const { filename } = file;
    const found = classify(filename);
    if (found.kind === 'skip') skipped.push({ filename, reason: found.reason });
    if (found.kind === 'json') {
      const { device, benchmarks } = await readJson(file);
      devices.push(device);
      for (const report of benchmarks) {
        if (reports.has(matchKey(report.name))) {
          throw new CodedError(
            'invalid_benchmark_data',
            `${filename}: ${report.name} is reported twice. Send one device's output from one run.`,
          );
        }
        reports.set(matchKey(report.name), report);
      }
    }
    if (found.kind !== 'trace') continue;
    try {
      traces.push({ ...found, filename, traceId: await store(file) });
    } catch (error) {
      if (!hasCode(error, 'unreadable_trace', 'memory_limit_exceeded', 'query_timeout')) throw error;
      skipped.push({ filename, reason: error.message });
      unreadable.push(found);
    }
  }

  const byBenchmark = groupBy(traces, ({ stem }) => matchKey(stem ?? LOOSE_TRACES));
  if (distinct([...reports.keys(), ...byBenchmark.keys()]).length > 1) {
    skipped.push(
      ...(byBenchmark.get(LOOSE_TRACES) ?? []).map(({ filename }) => ({
        filename,
        reason: 'Its name does not say which benchmark and iteration it is.',
      })),
    );
    byBenchmark.delete(LOOSE_TRACES);
  }
  const benchmarks: Benchmark[] = [];
  for (const key of distinct([...reports.keys(), ...byBenchmark.keys()])) {
    const [report, own = []] = [reports.get(key), byBenchmark.get(key)];
    const name = report?.name ?? own[0]?.stem?.replace('_', '.') ?? LOOSE_TRACES;
    const keys = [...(report?.single ?? []), ...(report?.sampled ?? [])].flatMap(Object.keys);
    // An iteration whose trace is unreadable stays, empty, so that a gate sees how many were lost.
    const found = iterationsOf(own, skipped);
    const lost = distinct(
      unreadable.map(({ stem, index }) => (stem && matchKey(stem) === key ? index : undefined)),
    )
      .filter((index) => !found.some((iteration) => iteration.index === index))
      .map((index) => ({ index, metrics: {} }));
    const iterations = [...found, ...lost].sort((a, b) => a.index - b.index);
    const bare = { name, iterations, reportedMetrics: [], warnings: [] };
    const { fingerprint, ...measured } = await measureBenchmark(
      bare,
      { keys: distinct(keys), sections: [] },
      analyser,
    );
    devices.push(deviceFrom(fingerprint));
    benchmarks.push(report ? withReported(measured, report) : measured);
  }
  if (benchmarks.length === 0) {
    const reasons = skipped.slice(0, 3).map(({ filename, reason }) => ` ${filename}: ${reason}`);
    throw new CodedError(
      'empty_build',
      `There is no trace and no *benchmarkData.json with a benchmark.${reasons.join('')}`,
      { details: skipped },
    );
  }
  return { device: devices.find(Boolean), benchmarks, skipped };
}
