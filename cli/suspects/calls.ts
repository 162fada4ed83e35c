// Follows calls by name, out of a traced block and into it. There are no types here, so a call counts only where the
// calling file can see the class or the function.
import { distinct } from '../../services/platform/collections.js';
import { regionOf, type Region } from './clues.js';
import type { Range } from './range.js';
import { isCode, type Named, type Source } from './source.js';

const MAX_HOPS = 3;
/** What each call keeps of a region's weight. */
const ONWARD = 0.6;
const MIN_WEIGHT = 0.12;
const MAX_REGIONS = 200;
const MAX_NAMESAKES = 5;

/** A name after a type or after `fun` is being declared. */
const CALLED =
  /(?<!\bsuper\.|(?:\w|\w>|\])(?<!\b(?:return|new|else|throw|to|in)) )\b([A-Za-z_]\w*)(?=[ \t]*(?:<[\w<>?, .]{0,80}>)?[({])|::(\w+)/g;
const MAYBE_DECLARED =
  /\b(?:fun|class|object)\s+(?:<[^>\n]{0,80}>\s*)?(?:[\w<>?]{1,80}\.)?(\w+)|[\w>\]*&][ \t]+[*&]?(?:\w+::)?(\w+)\(/g;

const namesIn = (code: string, pattern: RegExp): string[] =>
  distinct([...code.matchAll(pattern)].map(([, one, other]) => one ?? other));

export function callFollower(range: Range): {
  callees(from: Region[]): Promise<Region[]>;
  callers(of: Region): Region[];
} {
  const declarers = new Map<string, Source[]>();
  const indexed = new Set<Source>();

  function sourcesDeclaring(name: string): Source[] {
    for (const source of indexed.size < range.sources.size ? range.sources.values() : []) {
      if (indexed.has(source)) continue;
      indexed.add(source);
      for (const declared of isCode(source.path) && source.role === 1
        ? namesIn(source.text, MAYBE_DECLARED)
        : [])
        if (!declarers.get(declared)?.push(source)) declarers.set(declared, [source]);
    }
    return declarers.get(name) ?? [];
  }

  const packageOf = ({ code }: Source): string | undefined => /^package +([\w.]+)/m.exec(code)?.[1];

  function canSee(caller: Source, source: Source, { name, owner, isType, path }: Named): boolean {
    if (caller === source) return true;
    const type = isType ? undefined : owner;
    // A framework's supertype, such as ViewModel, would link every class to every other.
    if (type)
      return [type.name, ...type.supertypes.filter((one) => range.pathsNamed(one).length > 0)].some((one) =>
        caller.words.has(one),
      );
    const declared = packageOf(source);
    if (declared === undefined) return path.length < 2 || caller.words.has(path.at(-2) ?? '');
    return (
      declared === packageOf(caller) ||
      [name, owner?.name, '*'].some((last) => caller.code.includes(`import ${declared}.${last}`))
    );
  }

  const codeOf = ({ source, start, end, except = [] }: Region): string =>
    [start, ...except.map((part) => part.end)]
      .map((from, index) => source.code.slice(from, except[index]?.start ?? end))
      .join(' ');

  async function calledBy(region: Region, seen: Set<Named>): Promise<Region[]> {
    const { source: caller, weight } = region;
    const code = codeOf(region);
    const found: Region[] = [];
    for (const name of namesIn(code, CALLED)) {
      const namesakes: [Source, Named, Named[]][] = [];
      for (const source of sourcesDeclaring(name)) {
        range.checkTime();
        const { declarations } = await source.outline();
        for (const one of declarations)
          if (one.name === name && canSee(caller, source, one)) namesakes.push([source, one, declarations]);
      }
      for (const [source, one, all] of namesakes.length > MAX_NAMESAKES ? [] : namesakes) {
        if (seen.has(one) || (source === caller && one.start <= region.start && region.start < one.end))
          continue;
        seen.add(one);
        const except = one.isType ? all.filter(({ owner, name: own }) => owner === one && own !== name) : [];
        found.push({ ...regionOf(source, one, weight * ONWARD), except });
      }
    }
    return found;
  }

  return {
    async callees(from) {
      const seen = new Set<Named>();
      const found: Region[] = [];
      let frontier = from.filter(({ leadsOn, source }) => leadsOn && source.role === 1);
      for (let hop = 0; hop < MAX_HOPS; hop++) {
        const due = frontier
          .filter(({ weight }) => weight * ONWARD >= MIN_WEIGHT)
          .sort((a, b) => b.weight - a.weight)
          .slice(0, MAX_REGIONS);
        // Unchanged files matter only as steps on the way to a changed one.
        if (hop < MAX_HOPS - 1)
          await range.read(
            distinct(due.map(({ source }) => source)).flatMap(({ words }) =>
              [...words].flatMap((word) => range.pathsNamed(word)),
            ),
          );
        frontier = [];
        for (const region of due) frontier.push(...(await calledBy(region, seen)));
        found.push(...frontier);
      }
      return found;
    },

    callers({ source, entry, weight }) {
      const found: Region[] = [];
      if (!entry || source.role < 1) return found;
      for (const caller of range.everySource()) {
        if (
          !range.changed.has(caller.path) ||
          !caller.text.includes(entry.name) ||
          !canSee(caller, source, entry)
        )
          continue;
        // A class is put to work by any mention.
        for (const { 1: called, 2: referred, index } of caller.code.matchAll(
          entry.isType ? /(\w+)/g : CALLED,
        )) {
          const isOwn = caller === source && entry.start <= index && index < entry.end;
          if ((called ?? referred) === entry.name && !isOwn)
            found.push(regionOf(caller, { start: index, end: index + 1 }, weight));
        }
      }
      return found;
    },
  };
}
