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

/** A file that may be a trace. If it came out of a ZIP, it stays unpacked until it is discarded. */
export type TraceCandidate = BuildFile & { discard?(): Promise<void> };

export interface FoundFiles {
  reports: Reported[];
  mappings: BuildMappings;
  /** In the order in which they came. */
  others: (TraceCandidate | Skipped)[];
}

export async function findFiles(given: AsyncIterable<BuildFile>, intake: Finding): Promise<FoundFiles> {
  const { reports, mappings, others }: FoundFiles = {
    reports: [],
    mappings: new BuildMappings(intake),
    others: [],
  };
  const candidates = new Map<string, TraceCandidate>();
  const filenameByDigest = new Map<string, string>();
  const weight = { bytes: 0, series: 0 };
  let jsonBytes = 0;
  const willRead = async (bytes: number) => (jsonBytes += bytes) > LITTLE_JSON_BYTES && intake.makeRoom?.();

  async function read(file: BuildFile): Promise<void> {
    const { filename } = file;
    const found = await recognise(file, intake.maxBytes);
    if (found.kind === 'skip') {
      others.push({ filename, reason: found.reason, holdsBenchmarks: found.holdsBenchmarks });
    } else if (found.kind === 'mapping') {
      await mappings.add(file);
    } else if (found.kind === 'results') {
      const { digest, benchmarks, ...own } = await readResults(file, intake, willRead);
      // A copy is no second session: counting it would make the noise look smaller.
      const original = filenameByDigest.get(digest);
      if (original) return void others.push({ filename, reason: `It is a copy of ${original}.` });
      filenameByDigest.set(digest, filename);
      weight.bytes += own.weight.bytes;
      weight.series += own.weight.series;
      checkWeight(filename, weight);
      reports.push(...benchmarks);
    } else {
      others.push(file);
      candidates.set(file.path, file);
    }
  }

  const stage: Unpacking['stage'] = async (content) => {
    const staged = await intake.stage(content);
    return {
      path: staged.path,
      async discard() {
        const candidate = candidates.get(staged.path);
        if (candidate) candidate.discard = () => staged.discard();
        else await staged.discard();
      },
    };
  };

  let count = 0;
  for await (const outer of given) {
    for await (const file of filesIn(outer, { stage, maxBytes: intake.maxBytes })) {
      if (++count > intake.maxFiles)
        throw new CodedError('invalid_request', `A build may have ${intake.maxFiles} files.`);
      await read(file);
    }
  }
  return { reports, mappings, others };
}
