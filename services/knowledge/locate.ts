import type { Tx } from '../platform/db/database.js';
import { agreesWithPackage, referencesIn, type SourceReference } from './core/names.js';
import type { SourceLocation } from './core/sources.js';
import { chunksOf, isFile, isSymbol, rank, type Chunk } from './ranking.js';
import type { RegisteredSource } from './registrations.js';

export interface Located {
  chunk: Chunk;
  line: number;
  confidence: SourceLocation['confidence'];
}

const MOST = 100;
/** The platform's, AndroidX's and the NDK's calls, up to the argument that names the slice. */
const OPENS_A_SLICE =
  /(?:\btrace(?:Async|Begin)?|begin(?:Async)?Section|ATRACE_(?:NAME|BEGIN)|TRACE_EVENT(?:_BEGIN)?)\((?:[^(),]*, ?)?$/;

export const atDeclaration = (chunk: Chunk, confidence: Located['confidence']): Located => ({
  chunk,
  line: chunk.symbol_line ?? chunk.start_line,
  confidence,
});

/** Finds the places that a slice name or stack frame speaks of, best first. `filePath` narrows them to one file. */
export async function locate(
  tx: Tx,
  sources: RegisteredSource[],
  name: string,
  filePath?: string,
): Promise<Located[]> {
  const chunks = chunksOf(tx, sources)
    .$if(Boolean(filePath), (some) => some.where(isFile(filePath ?? '')))
    .orderBy('file_path')
    .orderBy('start_line')
    .limit(MOST);

  async function byLine(reference: SourceReference): Promise<Located[]> {
    const { path, fileName, line = 1 } = reference;
    if (!fileName || (!reference.line && path.length > 0)) return [];
    const found = await chunks
      .where('file_name', '=', fileName)
      .where('start_line', '<=', line)
      .where('end_line', '>=', line)
      .execute();
    // A frame from another build than the source names a line of some other declaration.
    const isInNamed = ({ qualified }: Chunk): boolean =>
      qualified?.split('.').includes(path.at(-1) ?? '') ?? false;
    return found
      .filter((chunk) => !chunk.package || agreesWithPackage(reference, chunk.package))
      .map((chunk) => ({ chunk, line, confidence: isInNamed(chunk) ? 'exact' : 'file' }));
  }

  /** A member that is inherited or generated leads to its class. */
  async function bySymbol({ path, fileName }: SourceReference): Promise<Located[]> {
    for (let length = path.length; length > 0; length--) {
      const isWhole = length === path.length;
      if (!isWhole && length === 1 && !/^\p{Lu}/u.test(path[0] ?? '')) break;
      const found = await chunks
        .where(isSymbol(path.slice(0, length)))
        .where('symbol_line', 'is not', null)
        .$if(Boolean(fileName), (some) => some.where('file_name', '=', fileName ?? ''))
        .execute();
      if (found.length > 0) return found.map((chunk) => atDeclaration(chunk, isWhole ? 'exact' : 'file'));
    }
    return [];
  }

  async function byReference(reference: SourceReference): Promise<Located[]> {
    const lines = await byLine(reference);
    const exact = lines.filter(({ confidence }) => confidence === 'exact');
    if (exact.length > 0) return exact;
    const symbols = await bySymbol(reference);
    return symbols[0]?.confidence === 'exact' || lines.length === 0 ? [...symbols, ...lines] : lines;
  }

  const places = new Map<string, Located>();
  for (const reference of referencesIn(name))
    for (const place of await byReference(reference)) places.set(`${place.chunk.id}:${place.line}`, place);
  return [...places.values()];
}

/** Where the name stands as a string. In a call such as `trace("load feed")` that is the slice's own line. */
export async function locateLiteral(tx: Tx, sources: RegisteredSource[], name: string): Promise<Located[]> {
  const places = (await rank(tx, sources, name, MOST)).flatMap((chunk) =>
    chunk.text.split('\n').flatMap((line, index): Located[] => {
      const column = line.indexOf(`"${name}"`);
      if (column < 0) return [];
      const confidence = OPENS_A_SLICE.test(line.slice(Math.max(0, column - 100), column)) ? 'exact' : 'text';
      return [{ chunk, line: chunk.start_line + index, confidence }];
    }),
  );
  const opening = places.filter(({ confidence }) => confidence === 'exact');
  return opening.length > 0 ? opening : places;
}
