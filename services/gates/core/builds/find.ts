// Sorts a build's files into results, mappings and traces, and opens no trace.
import type { Skipped } from '../../../../schemas/generated/gates/builds.js';
import { CodedError } from '../../../platform/errors.js';
import type { Caller } from '../../../platform/offload.js';
import { filesIn, type BuildFile, type Unpacking } from './archives.js';
import { checkWeight, type Reported } from './benchmark-data.js';
import { BuildMappings, type MappingIntake } from './mapping.js';
import { recognise } from './recognise.js';
import { readResults } from './results-file.js';

const LITTLE_JSON_BYTES = 128 << 10;

export interface Finding extends Unpacking, Caller, MappingIntake {
  maxFiles: number;
  /** Called before much is read. It may wait. */
  makeRoom?(): Promise<unknown>;
}

/** A file that is skipped, or may be a trace. One of the latter that came out of a ZIP stays unpacked until it is discarded. */
export type OtherFile = Skipped | (BuildFile & { discard?: () => Promise<void> });

export interface FoundFiles<Others = OtherFile[]> {
  reports: Reported[];
  mappings: BuildMappings;
  /** In the order in which they came. */
  others: Others;
}

/** Unpacks a file only when the next of `others` is asked for. The reports and mappings are complete when those end. */
export function findInTurn(
  given: AsyncIterable<BuildFile>,
  intake: Finding,
): FoundFiles<AsyncGenerator<OtherFile, void>> {
  const reports: Reported[] = [];
  const mappings = new BuildMappings(intake);
  const filenameByDigest = new Map<string, string>();
  const weight = { bytes: 0, series: 0 };
  let jsonBytes = 0;
  const willRead = async (bytes: number) => (jsonBytes += bytes) > LITTLE_JSON_BYTES && intake.makeRoom?.();

  /** How to discard each unpacked file that has not been handed on. */
  const discards = new Map<string, () => Promise<void>>();
  const stage: Unpacking['stage'] = async (content) => {
    const staged = await intake.stage(content);
    discards.set(staged.path, () => staged.discard());
    return { path: staged.path, discard: async () => discards.get(staged.path)?.() };
  };

  async function read(file: BuildFile): Promise<OtherFile | undefined> {
    const { filename, path } = file;
    const found = await recognise(file, intake.maxBytes);
    if (found.kind === 'skip')
      return { filename, reason: found.reason, holdsBenchmarks: found.holdsBenchmarks };
    if (found.kind === 'mapping') return void (await mappings.add(file));
    if (found.kind === 'trace') {
      const discard = discards.get(path);
      discards.delete(path);
      return { ...file, discard };
    }
    const { digest, benchmarks, ...own } = await readResults(file, intake, willRead);
    // A copy is no second session: counting it would make the noise look smaller.
    const original = filenameByDigest.get(digest);
    if (original) return { filename, reason: `It is a copy of ${original}.` };
    filenameByDigest.set(digest, filename);
    weight.bytes += own.weight.bytes;
    weight.series += own.weight.series;
    checkWeight(filename, weight);
    reports.push(...benchmarks);
    return undefined;
  }

  async function* others(): AsyncGenerator<OtherFile, void> {
    let count = 0;
    for await (const outer of given) {
      for await (const file of filesIn(outer, { stage, maxBytes: intake.maxBytes })) {
        if (++count > intake.maxFiles)
          throw new CodedError('invalid_request', `A build may have ${intake.maxFiles} files.`);
        const other = await read(file);
        if (other) yield other;
      }
    }
  }
  return { reports, mappings, others: others() };
}

/** Unpacks all at once, so that the reports are known before any trace is opened. */
export async function findFiles(given: AsyncIterable<BuildFile>, intake: Finding): Promise<FoundFiles> {
  const found = findInTurn(given, intake);
  const others: OtherFile[] = [];
  for await (const other of found.others) others.push(other);
  return { ...found, others };
}
