// Scores the changed lines by the regions that they lie in, and finds the commits of the best.
import type { Cause } from '../../schemas/generated/gates/gates.js';
import { groupBy } from '../../services/platform/collections.js';
import { forkPoint } from '../git/commits.js';
import type { Clue, Region } from './clues.js';
import type { ChangedFile, Range } from './range.js';
import { isCode, type Source } from './source.js';

const MAX_FILES_COMPARED = 200;
const MAX_FILES_BLAMED = 8;
const MAX_SEARCHES_A_FILE = 3;
const MIN_SCORE = 0.04;
/** What each further clue adds, of its own score, to a line that several point at. */
const AGREEMENT = 0.2;
const WEIGHTS = { namesNewSlice: 1.6, namesOldSlice: 0.7, removal: 0.7, fitsState: 1.25 };

/** Code that would leave a thread in this state. */
const TELLTALES: Partial<Record<NonNullable<Cause['state']>, RegExp>> = {
  io: /File|Stream|[rR]ead|[wW]rite|Preferences|[qQ]uery|[dD]atabase|[dD]ao\b|assets|decode|\.commit\(/,
  sleeping: /sleep|[aA]wait|runBlocking|synchronized|[lL]ock\b|\.join\(|\.get\(\)|Manager\b|[rR]esolver/,
};

export interface Pointer extends Region {
  clue: Clue;
}

export interface Lead {
  file: ChangedFile;
  line?: number;
  score: number;
  matched: string;
  /** Its commit is the first to add this text, or the last to remove it. Blame would name whoever touched it since. */
  added?: string;
  removed?: string;
}

const NO_STATEMENT = /^\s*(import|package|#include)\b|^[^\p{L}\p{N}"]*$/u;
const COMMENT = /^\s*(\/\/|\/?\*|<!--)/;

/** Of an added line or, at a half, of a place between two. */
function scoreAt(place: number, pointers: (Pointer & { covers(place: number): boolean })[]) {
  const scored = pointers
    .filter((pointer) => pointer.covers(place))
    .map(({ clue, weight, naming }) => {
      const names = naming?.line === place;
      const factor = !names ? 1 : clue.isNew ? WEIGHTS.namesNewSlice : WEIGHTS.namesOldSlice;
      return {
        matched: clue.name,
        score: clue.weight * weight * factor,
        added: names && clue.isNew ? naming.text : undefined,
      };
    })
    .sort((a, b) => b.score - a.score);
  const [best, ...others] = [...groupBy(scored, ({ matched }) => matched).values()].map(([first]) => first);
  return best && { ...best, score: others.reduce((sum, { score }) => sum + AGREEMENT * score, best.score) };
}

async function leadsIn(
  source: Source,
  pointers: Pointer[],
  range: Range,
  state: Cause['state'],
): Promise<Lead[]> {
  const file = range.changed.get(source.path) as ChangedFile;
  const linesOf = ({ start, end }: { start: number; end: number }) =>
    [source.lineAt(start), source.lineAt(end - 1)] as const;
  const placed = pointers.map((pointer) => {
    const [[from, to], except] = [linesOf(pointer), pointer.except?.map(linesOf) ?? []];
    const covers = (place: number): boolean =>
      place >= from && place <= to && !except.some(([a, b]) => place >= a && place <= b);
    return { ...pointer, covers };
  });
  const leads: Lead[] = [];
  for (const { line, added, removed } of await range.hunksOf(file)) {
    const statements = Array.from({ length: added }, (_, index) => line + index).filter(
      (number) =>
        !NO_STATEMENT.test(source.line(number, 'code')) &&
        (isCode(source.path) || !COMMENT.test(source.line(number))),
    );
    for (const number of statements) {
      range.checkTime();
      const found = scoreAt(number, placed);
      const fits = state && TELLTALES[state]?.test(source.line(number, 'code'));
      if (found)
        leads.push({
          ...found,
          file,
          line: number,
          score: found.score * source.role * (fits ? WEIGHTS.fitsState : 1),
        });
    }
    const gone = removed.find((text) => !NO_STATEMENT.test(text) && !COMMENT.test(text));
    const found =
      statements.length === 0 && gone !== undefined && scoreAt(line + (added > 0 ? 0 : 0.5), placed);
    if (found) {
      const score = found.score * source.role * WEIGHTS.removal;
      leads.push({
        file,
        line: line + (added > 0 ? 0 : 1),
        matched: found.matched,
        score,
        removed: gone.trim(),
      });
    }
  }
  return leads;
}

export async function changedLines(
  pointers: Pointer[],
  range: Range,
  state: Cause['state'],
): Promise<Lead[]> {
  const promise = (some: Pointer[]): number =>
    some.reduce((best, { clue, weight, source }) => Math.max(best, clue.weight * weight * source.role), 0);
  const inChanged = pointers.filter(({ source }) => range.changed.has(source.path));
  const files = [...groupBy(inChanged, ({ source }) => source.path).values()].sort(
    (a, b) => promise(b) - promise(a),
  );
  range.isAbridged ||= files.length > MAX_FILES_COMPARED;
  const leads: Lead[][] = [];
  for (const own of files.slice(0, MAX_FILES_COMPARED))
    leads.push(await leadsIn(own[0].source, own, range, state));
  return leads.flat();
}

/** A name that is not UTF-8 cannot be passed to git. */
const isUnspeakable = ({ path }: ChangedFile): boolean => path.includes('\uFFFD');

async function commitOf(
  { file, line, added, removed }: Lead,
  range: Range,
  maySearch: boolean,
): Promise<string | undefined> {
  if (line === undefined || isUnspeakable(file)) return range.lastToChange(file);
  if (removed !== undefined) return maySearch ? (await range.commitsChanging(removed, file))[0] : undefined;
  const last = (await range.originsIn(file.path)).get(line);
  const first = last && added && maySearch ? (await range.commitsChanging(added, file)).at(-1) : undefined;
  return first && last && (await forkPoint(range.git, last, [first])) === first ? first : last;
}

/** The best line of each commit in each file, best first. */
export async function withCommits(leads: Lead[], range: Range): Promise<(Lead & { commit: string })[]> {
  const ranked = leads.filter(({ score }) => score >= MIN_SCORE).sort((a, b) => b.score - a.score);
  const found: (Lead & { commit: string })[] = [];
  for (const own of [...groupBy(ranked, ({ file }) => file.path).values()].slice(0, MAX_FILES_BLAMED)) {
    const attributed: typeof found = [];
    let searches = 0;
    for (const lead of own) {
      if (lead.added ?? lead.removed) searches++;
      const commit = await commitOf(lead, range, searches <= MAX_SEARCHES_A_FILE);
      if (commit) attributed.push({ ...lead, commit });
      if (isUnspeakable(lead.file)) break;
    }
    // Between equals, the commit that changed more there is the likelier.
    for (const [best, ...more] of groupBy(attributed, ({ commit }) => commit).values())
      found.push({ ...best, score: best.score * (1 + 0.02 * Math.log2(1 + more.length)) });
  }
  return found.sort((a, b) => b.score - a.score);
}
