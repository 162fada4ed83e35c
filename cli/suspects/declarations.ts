// Finds the classes and methods that a slice names: an activity, a composable, a lock's owner, a class being loaded.
import { posix } from 'node:path';
import {
  agreesWithPackage,
  referencesIn,
  type SourceReference,
} from '../../services/knowledge/core/index.js';
import { regionOf, type Clue, type Region } from './clues.js';
import type { Range } from './range.js';
import { stemOf, type Named, type Source } from './source.js';
import { isDistinctive } from './templates.js';

const isCapitalised = (name = ''): boolean => /^\p{Lu}/u.test(name);

/** A line's number, or an anonymous class's, has become `#`. */
export const referencesOf = ({ name, isThread }: Clue): SourceReference[] =>
  (isThread ? [] : referencesIn(name.replaceAll(/#(?!\p{L})/gu, '0'))).filter(
    ({ path, fileName }) => fileName !== undefined || path.length > 1 || isDistinctive(path[0] ?? ''),
  );

/** Where a reference's declaration may be: files by their names, and texts to search for. */
export function placesOf({ path, fileName }: SourceReference): { stems: string[]; texts: string[] } {
  const type = path.findLast(isCapitalised);
  const last = path.at(-1);
  return {
    stems: [...path.filter(isCapitalised), ...(fileName ? [stemOf(fileName)] : [])],
    texts: [
      ...(type ? [`class ${type}`, `object ${type}`, `${type}::`] : []),
      ...(last && (last === type || !type) ? [`fun ${last}(`] : []),
    ],
  };
}

export function declared(source: Source, declaration: Named, weight: number): Region {
  const naming = { line: declaration.line, text: source.line(declaration.line).trim() };
  return { ...regionOf(source, declaration, weight), naming, leadsOn: true, entry: declaration };
}

const endsWith = (whole: string[], end: string[]): boolean =>
  end.length <= whole.length && end.every((part, index) => whole[whole.length - end.length + index] === part);

async function regionsIn(source: Source, reference: SourceReference): Promise<Region[]> {
  const { path, fileName } = reference;
  const isNamedFile = posix.basename(source.path) === fileName;
  const first = path.findIndex(isCapitalised);
  const own = first < 0 ? path.slice(-1) : path.slice(first);
  if (!isNamedFile && !(own[0] && source.text.includes(own[0]) && !fileName)) return [];
  const { package: declaredPackage, declarations } = await source.outline();
  if (declaredPackage !== undefined && !agreesWithPackage(reference, declaredPackage)) return [];

  const exact = own.length > 0 ? declarations.filter((declaration) => endsWith(declaration.path, own)) : [];
  const isSure = path.length > 1 || isNamedFile;
  if (exact.length > 0)
    return exact.map((found) => declared(source, found, found.isType ? 0.6 : isSure ? 0.95 : 0.7));
  // A section is often named after its class, and not quite after a method.
  const owners = declarations.filter(
    (type) => type.isType && own.length > 1 && endsWith(type.path, own.slice(0, -1)),
  );
  if (owners.length > 0) return owners.map((owner) => regionOf(source, owner, 0.35));
  return isNamedFile ? [regionOf(source, { start: 0, end: source.text.length }, 0.3)] : [];
}

/** Where changed code uses a class that the repository does not declare, such as a library's. */
function usesOf({ path }: SourceReference, range: Range): Region[] {
  const type = path.findIndex(isCapitalised);
  if (type < 1) return [];
  const imported = path.slice(0, type + 1).join('.');
  return [...range.sources.values()]
    .filter((source) => range.changed.has(source.path) && source.text.includes(imported))
    .flatMap((source) =>
      [...source.code.matchAll(/[\p{L}\p{N}_]+/gu)]
        .filter(([word]) => word === path[type])
        .map(({ index }) => regionOf(source, { start: index, end: index + 1 }, 0.4)),
    );
}

export async function namedCode(clue: Clue, range: Range): Promise<Region[]> {
  const regions: Region[] = [];
  for (const reference of referencesOf(clue)) {
    const found: Region[] = [];
    for (const source of range.everySource()) found.push(...(await regionsIn(source, reference)));
    regions.push(...(found.length > 0 || !clue.isBlamed ? found : usesOf(reference, range)));
    // `performCreate:` names a method, and its class only in case there is none.
    if (found.some(({ entry }) => entry) && clue.name.startsWith('perform')) break;
  }
  return regions;
}
