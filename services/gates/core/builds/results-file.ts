// Reads a file of benchmark results, within limits that keep a build's memory and time bounded.
import { unpacked } from '../../../analysis/engine/unpack.js';
import { CodedError, hasCode } from '../../../platform/errors.js';
import { offload, type Caller } from '../../../platform/offload.js';
import { LARGE_BYTES } from '../../../platform/turns.js';
import type { BuildFile } from './archives.js';
import { readBenchmarkData, type Results } from './benchmark-data.js';

const MAX_JSON_BYTES = 64 << 20;

const broken = ({ filename }: BuildFile, problem: string): CodedError =>
  new CodedError('invalid_benchmark_data', `${filename}: ${problem}.`);

/** Undefined if it is larger than `maxBytes`. */
async function jsonOf(file: BuildFile, maxBytes: number): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of unpacked(file.path)) {
      if ((size += chunk.length) > maxBytes) return undefined;
      chunks.push(chunk);
    }
  } catch (error) {
    throw hasCode(error, 'unreadable_trace')
      ? broken(file, `it cannot be unpacked (${error.message})`)
      : error;
  }
  return Buffer.concat(chunks).toString();
}

export async function readLargeResults(file: BuildFile): Promise<Results> {
  const json = await jsonOf(file, MAX_JSON_BYTES);
  if (json === undefined) throw broken(file, `it is larger than ${MAX_JSON_BYTES} bytes`);
  return readBenchmarkData(file.filename, json);
}

/** `willRead` is told about how many bytes are coming, and may make the reading wait. */
export async function readResults(
  file: BuildFile,
  caller: Caller,
  willRead: (bytes: number) => Promise<unknown>,
): Promise<Results> {
  const json = await jsonOf(file, LARGE_BYTES);
  await willRead(json?.length ?? LARGE_BYTES);
  if (json !== undefined) return readBenchmarkData(file.filename, json);
  const tooLarge = () => broken(file, 'it holds too many values to be read. Split it');
  return offload(caller, tooLarge, import.meta.url, { readLargeResults }, file);
}
