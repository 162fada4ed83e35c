// Tells benchmark results from other files by their content, since people rename them.
import type { Skipped } from '../../../schemas/generated/builds.js';
import { hasCode } from '../../platform/errors.js';
import { unpacked } from '../engine/unpack.js';
import type { BuildFile } from './archives.js';
import { baseName, whyNotMeasured } from './filenames.js';

const RESULTS = /"benchmarks"\s*:\s*\[/;
const USUAL_NAME = /^(?!\.|additionaltestoutput).*benchmarkData.*\.json(\.gz)?$/i;
const CLOSED_ARCHIVE = /\.(7z|rar|t?xz|t?bz2|zst|zip)$/i;

export type Recognised =
  { kind: 'results' } | { kind: 'trace' } | ({ kind: 'skip' } & Omit<Skipped, 'filename'>);

/** The start of a file, or the first part of a tar archive that has results in it. */
async function tellingPart(path: string, maxBytes: number): Promise<string> {
  let [text, bytes] = ['', 0];
  try {
    for await (const chunk of unpacked(path)) {
      const isTar = bytes > 0 || Buffer.from(chunk.subarray(257, 262)).toString() === 'ustar';
      text = text.slice(-100) + Buffer.from(chunk).toString('latin1');
      bytes += chunk.length;
      if (!isTar || RESULTS.test(text) || bytes > maxBytes) break;
    }
  } catch (error) {
    // A broken archive is reported by whatever reads it next.
    if (!hasCode(error, 'unreadable_trace')) throw error;
  }
  return text;
}

export async function recognise(file: BuildFile, maxBytes: number): Promise<Recognised> {
  const name = baseName(file.filename);
  const unread = (reason: string): Recognised => ({ kind: 'skip', reason, holdsBenchmarks: true });
  if (USUAL_NAME.test(name)) return { kind: 'results' };
  if (CLOSED_ARCHIVE.test(name) && !name.startsWith('.'))
    return unread('It is an archive that cannot be opened, and may hold benchmarks. Unpack or remove it.');

  const text = await tellingPart(file.path, maxBytes);
  if (RESULTS.test(text)) {
    if (/^\s*\{/.test(text) && text.includes('"className"')) return { kind: 'results' };
    // A trace's log can quote anything.
    if (!name.endsWith('trace'))
      return unread(
        "It holds benchmarks, but not as AndroidX's JSON alone. Take that out of it, or remove it.",
      );
  }
  const reason = whyNotMeasured(name);
  return reason ? { kind: 'skip', reason } : { kind: 'trace' };
}
