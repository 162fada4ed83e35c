// Tells benchmark results and R8 mappings from other files by their content, since people rename them.
import { isRecording } from '../../../analysis/engine/trace-file.js';
import { unpacked } from '../../../analysis/engine/unpack.js';
import { isMappingText } from '../../../mappings/core/index.js';
import { hasCode } from '../../../platform/errors.js';
import type { BuildFile } from './archives.js';
import { baseName, whyNotMeasured } from './filenames.js';

const USUAL_NAME = /^(?!\.|additionaltestoutput).*benchmarkData.*\.json(\.gz)?$/i;
const HAS_BENCHMARKS = /"benchmarks"\s*:\s*\[\s*\{|"className"\s*:[^]{0,4000}?"(sampledM|m)etrics"\s*:/;
const OUR_OWN_OUTPUT = /^\s*\{\s*"success"/;
/** ZIP, 7z, RAR, xz, bzip2 and Zstandard. */
const ARCHIVE_STARTS = ['PK\x03\x04', '7z\xBC\xAF', 'Rar!', '\xFD7zXZ', 'BZh', '\x28\xB5\x2F\xFD'];
/** Something else that was compressed by itself, or an app. */
const KNOWN_CONTENT = /\.((txt|log|xml|html|hprof|pb)\.\w+|apk|aab|aar|jar)$/i;
const ARCHIVED_RESULTS = /\.(json|zip|t?gz|t?xz|t?zst|7z)\0/i;

export type Recognised =
  { kind: 'results' | 'mapping' | 'trace' } | { kind: 'skip'; reason: string; holdsBenchmarks?: true };

const CLOSED = 'It is an archive that cannot be opened here, and may hold benchmarks. Unpack or remove it.';

/** The start of a file or, of a tar archive, the first part that has or may have results in it. Of a recording, nothing. */
async function tellingPart(
  path: string,
  maxBytes: number,
): Promise<{ text: string; isTar: boolean } | undefined> {
  let [text, bytes, isTar] = ['', 0, false];
  try {
    for await (const chunk of unpacked(path)) {
      if (bytes === 0 && isRecording(chunk)) return undefined;
      text = text.slice(-100) + Buffer.from(chunk).toString('latin1');
      isTar ||= bytes === 0 && text.startsWith('ustar', 257);
      bytes += chunk.length;
      if (!isTar || HAS_BENCHMARKS.test(text) || ARCHIVED_RESULTS.test(text) || bytes > maxBytes) break;
    }
  } catch (error) {
    // A broken archive is reported by whatever reads it next.
    if (!hasCode(error, 'unreadable_trace')) throw error;
  }
  return { text, isTar };
}

export async function recognise(file: BuildFile, maxBytes: number): Promise<Recognised> {
  if (file.isMapping) return { kind: 'mapping' };
  const name = baseName(file.filename);
  if (USUAL_NAME.test(name)) return { kind: 'results' };
  const unread = (reason: string): Recognised => ({ kind: 'skip', reason, holdsBenchmarks: true });
  const reason = whyNotMeasured(name);
  const byName: Recognised = reason ? { kind: 'skip', reason } : { kind: 'trace' };
  const part = await tellingPart(file.path, maxBytes);
  if (!part) return byName;
  const { text, isTar } = part;
  if (isMappingText(Buffer.from(text, 'latin1').toString())) return { kind: 'mapping' };
  // A trace may come as a ZIP, and its log can quote anything.
  const isNamedAsTrace = name.endsWith('trace');

  if (/^\s*\{/.test(text) && /"benchmarks"\s*:\s*\[/.test(text) && text.includes('"className"'))
    return { kind: 'results' };
  if (!isNamedAsTrace && !name.startsWith('.')) {
    if (isTar && (HAS_BENCHMARKS.test(text) || ARCHIVED_RESULTS.test(text))) return unread(CLOSED);
    if (
      (ARCHIVE_STARTS.some((start) => text.startsWith(start)) || /\.zip$/i.test(name)) &&
      !KNOWN_CONTENT.test(name)
    )
      return unread(CLOSED);
    if (HAS_BENCHMARKS.test(text) && !OUR_OWN_OUTPUT.test(text))
      return unread(
        "It holds benchmarks, but not as AndroidX's JSON alone. Take that out of it, or remove it.",
      );
    const isCutShort = /^\s*\{\s*"context"/.test(text)
      ? !text.includes('"benchmarks"')
      : /\.json$/i.test(name) && !text.trim();
    if (isCutShort)
      return unread('It looks like benchmark results that were cut short. Copy it again, or remove it.');
  }
  return byName;
}
