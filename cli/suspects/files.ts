// Leads outside the code: layouts and other resources, baseline profiles, and the versions of libraries.
import { regionOf, type Clue, type Region } from './clues.js';
import { isFramework } from './framework.js';
import type { Range } from './range.js';
import { isCode, roleOf, type Source } from './source.js';
import { isDistinctive } from './templates.js';

const LAYOUT = /(^|\/)res\/layout[^/]*\/[^/]+\.xml$/;
const PROFILE = /(^|\/)(baseline|startup)-prof\.txt$|(^|\/)baselineProfiles\//;
const BUILD_FILE = /\.gradle(\.kts)?$|\.versions\.toml$|(^|\/)gradle\.properties$/;
const RESOURCE = /\b(?:res\/|R\.|:)?(layout|drawable|mipmap|font|anim|raw|xml|menu)(?:-[\w-]+)?[/.](\w+)/;
const COMMON_WORD =
  /^(com|org|net|io|android|androidx|google|java|javax|kotlin|kotlinx|example|internal|app|apps)$/;

export const isCompilation = ({ name }: Clue): boolean => name === 'JIT compiling';

/** How well a change anywhere in a file would explain a clue. It may be binary, or gone. */
export function weightOfFile(path: string, clue: Clue): number {
  if (isCompilation(clue)) return PROFILE.test(path) ? 1 : 0;
  if (clue.isThread) return 0;
  const [, type, name] = RESOURCE.exec(clue.name) ?? [];
  const [, ownType, ownName] = /(?:^|\/)res\/([a-z]+)[^/]*\/(\w+)\.[^/]+$/.exec(path) ?? [];
  if (ownName && ownName === (name ?? clue.name) && ownType === (type ?? 'layout')) return roleOf(path);
  return clue.name === 'inflate' && LAYOUT.test(path) ? 0.4 * roleOf(path) : 0;
}

/** The word by which a build file would name the library that a slice is of. */
function libraryOf(clue: Clue): string | undefined {
  const { name } = clue;
  if (/^(Compose|Recomposer|AndroidOwner):/.test(name)) return 'compose';
  if (name.startsWith('RV ')) return 'recyclerview';
  if (isFramework(clue)) return undefined;
  const [, qualified] = /(?:^L|^|\s)((?:[a-z]\w*[./])+)\p{Lu}/u.exec(name) ?? [];
  const word =
    qualified?.split(/[./]/).find((part) => part && !COMMON_WORD.test(part)) ??
    /^\p{Lu}\p{Ll}+/u.exec(name)?.[0];
  const library = word?.toLowerCase().replace(/\d+$/, '');
  return library && library.length >= 4 ? library : undefined;
}

/** `androidxComposeBom` is Compose's version, and `hiltNavigationCompose` is not. */
const givesVersionOf = (library: string, line: string): boolean =>
  /\d\.\d/.test(line) &&
  line
    .toLowerCase()
    .split(/[^\w-]+/)
    .some((word) => word.replace(/^(androidx?|google)[-_]?/, '').startsWith(library));

function linesWhere(source: Source, holds: (line: string) => boolean, weight: number): Region[] {
  return [...source.text.matchAll(/.+/g)]
    .filter(([line]) => holds(line))
    .map(({ 0: line, index }) => regionOf(source, { start: index, end: index + line.length }, weight));
}

/** `isTheApps` says that the app's own code gave the slice its name, so that no library did. */
export function mentionsOf(clue: Clue, range: Range, isTheApps: boolean): Region[] {
  const { name, isBlamed, isThread } = clue;
  const library = isBlamed && !isTheApps ? libraryOf(clue) : undefined;
  return [...range.sources.values()].flatMap((source) => {
    const { path, text } = source;
    if (isThread || isCode(path) || !range.changed.has(path)) return [];
    if (BUILD_FILE.test(path)) {
      if (isCompilation(clue))
        return linesWhere(
          source,
          (line) => /baseline.?profile|profileinstaller|debuggable|minify/i.test(line),
          0.8,
        );
      return library ? linesWhere(source, (line) => givesVersionOf(library, line), 0.25) : [];
    }
    if (isFramework(clue) || !text.includes(name)) return [];
    // Inflating a view is traced by its tag.
    if (LAYOUT.test(path))
      return linesWhere(source, (line) => line.split(/[\s/>]/).includes(`<${name}`), 0.6);
    return isDistinctive(name) ? linesWhere(source, (line) => line.includes(name), 0.5) : [];
  });
}
