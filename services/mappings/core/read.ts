// Reads a mapping as a stream, and refuses what is none.
import { unpacked } from '../../analysis/engine/unpack.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { classNamesIn, idIn, isComment, versionIn } from './format.js';
import { Mapping } from './mapping.js';

const MAX = { bytes: 2 ** 30, classes: 1_000_000, charsOfAClass: 32 << 20, charsOfALine: 1 << 20 };

const invalid = (problem: string): CodedError => new CodedError('invalid_mapping', problem);
const noMapping = (): CodedError =>
  invalid(
    'It is no R8 or ProGuard mapping, which begins with a line such as "com.shop.Cart -> a.b:". Gradle writes one to build/outputs/mapping/<variant>/mapping.txt.',
  );

export async function parseMapping(content: AsyncIterable<Uint8Array>): Promise<Mapping> {
  const mapping = new Mapping();
  let open: { names: [original: string, built: string]; lines: string[]; chars: number } | undefined;
  let lineNumber = 0;

  function closeClass(): void {
    if (!open) return;
    const [original, built] = open.names;
    const other = mapping.originalOf(built);
    if (other !== undefined && other !== original)
      throw invalid(
        `It gives the name ${built.slice(0, 200)} to two classes, as when the mappings of two builds are joined. Send one.`,
      );
    mapping.add(original, built, open.lines.join('\n'));
    if (mapping.classCount > MAX.classes) throw invalid(`It has more than ${MAX.classes} classes.`);
  }

  function take(line: string): void {
    lineNumber++;
    const names = isComment(line) ? undefined : classNamesIn(line);
    if (names) {
      closeClass();
      open = { names, lines: [], chars: 0 };
    } else if (!open) {
      if (!isComment(line)) throw noMapping();
      mapping.knowsSignatures ||= versionIn(line) >= 2.2;
      mapping.id ??= idIn(line);
    } else if (isComment(line) || (line.includes('->') && !line.endsWith('->') && !line.endsWith(':'))) {
      open.lines.push(line);
      if ((open.chars += line.length + 1) > MAX.charsOfAClass)
        throw invalid(`The class at line ${lineNumber} has more than ${MAX.charsOfAClass} characters.`);
    } else {
      throw invalid(
        `Line ${lineNumber} is no class, member or comment, so the file is damaged or cut short. Copy it from the build again.`,
      );
    }
  }

  const decoder = new TextDecoder();
  let [rest, bytes] = ['', 0];
  for await (const chunk of content) {
    if ((bytes += chunk.length) > MAX.bytes) throw invalid(`It is larger than ${MAX.bytes} bytes.`);
    // A carriage return at the very end may be half of a line end.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? '';
    for (const line of lines) take(line.trim());
    if (rest.length > MAX.charsOfALine)
      throw open ? invalid(`Line ${lineNumber + 1} has over ${MAX.charsOfALine} characters.`) : noMapping();
  }
  take((rest + decoder.decode()).trim());
  if (!open) throw noMapping();
  closeClass();
  return mapping;
}

/** The file may be gzipped, alone in a ZIP, or in UTF-16. */
export async function readMapping(path: string): Promise<Mapping> {
  try {
    return await parseMapping(unpacked(path));
  } catch (error) {
    if (hasCode(error, 'unreadable_trace')) throw invalid(`It cannot be unpacked (${error.message}).`);
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new CodedError('trace_not_found', "The trace's mapping was deleted before it could be read.");
  }
}
