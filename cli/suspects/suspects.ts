// Names the changes in a range of commits that may have made a cause.
import type { Cause } from '../../schemas/generated/gates/gates.js';
import { gateWording } from '../../services/gates/core/index.js';
import { distinct, groupBy } from '../../services/platform/collections.js';
import { authorshipOf, isShallow } from '../git/commits.js';
import { GitError, type Git } from '../git/git.js';
import { callFollower } from './calls.js';
import { cluesOf, regionOf, type Clue } from './clues.js';
import { namedCode, placesOf, referencesOf } from './declarations.js';
import { mentionsOf, weightOfFile } from './files.js';
import { callbacksOf, callbackTexts, isFramework } from './framework.js';
import { OutOfTime, Range } from './range.js';
import { changedLines, withCommits, type Lead, type Pointer } from './ranking.js';
import { sectionFinder, TRACING_FILES } from './sections.js';
import { isCode, roleOf } from './source.js';

const DEADLINE_MS = 60_000;
const MAX_CAUSES = 40;
const MAX_SUSPECTS = 3;
const MAX_FILES_A_SEARCH = 500;
/** A lead that is far worse than the best is only noise beside it. */
const MIN_SHARE_OF_BEST = 0.25;
const MAX_TEXT_CHARS = 200;
const CALLER_WEIGHTS = { ofNewSlice: 0.8, ofOldSlice: 0.45 };

const DEEPEN = 'Fetch more of the history, as with "fetch-depth: 0" on GitHub or "GIT_DEPTH: 0" on GitLab.';

export interface Inquiry {
  cause: Cause;
  from: string;
  to: string;
}

/** Reads the files that the clues point at, and then the changed ones, so that a huge range still shows the former. */
async function readFor(clues: Clue[], range: Range): Promise<void> {
  const own = clues.filter((clue) => !isFramework(clue));
  const places = own.flatMap(referencesOf).map(placesOf);
  const longestPiece = ({ name }: Clue): string =>
    name
      .split('#')
      .sort((a, b) => b.length - a.length)[0]
      ?.trim() ?? '';
  const texts = [
    ...own.map(longestPiece),
    ...places.flatMap((place) => place.texts),
    ...clues.flatMap(callbackTexts),
  ];
  const beginnings = own.flatMap(({ name }) => /^[A-Za-z]{4,}/.exec(name)?.map((word) => `"${word}`) ?? []);
  const searches = [
    await range.grep(
      'fixed-strings',
      distinct(texts).filter(({ length }) => length >= 4),
    ),
    own.length > 0 ? await range.grep('extended-regexp', [TRACING_FILES, ...distinct(beginnings)]) : [],
  ];
  const changedFirst = (paths: string[]): string[] =>
    paths.toSorted((a, b) => Number(range.changed.has(b)) - Number(range.changed.has(a)));
  const worth = (path: string): number => roleOf(path) + Number(isCode(path)) / 2;
  await range.read([
    ...places.flatMap(({ stems }) => stems.flatMap((stem) => range.pathsNamed(stem))),
    ...searches.flatMap((paths) => changedFirst(paths).slice(0, MAX_FILES_A_SEARCH)),
    ...[...range.changed.keys()].sort((a, b) => worth(b) - worth(a)),
  ]);
}

function leadFinder(range: Range): (cause: Cause) => Promise<Lead[]> {
  const [sectionsOf, calls] = [sectionFinder(range), callFollower(range)];
  const known = new Map<string, Pointer[]>();

  async function pointersOf(clue: Clue): Promise<Pointer[]> {
    const sections = isFramework(clue) ? [] : await sectionsOf(clue);
    // Once the very block is known, a class or a method of a like name is beside the point.
    const isFound = sections.some(({ weight, source }) => weight === 1 && source.role === 1);
    const own = isFramework(clue) || isFound ? sections : [...sections, ...(await namedCode(clue, range))];
    const direct = [...own, ...(await callbacksOf(clue, range))];
    const callerWeight = clue.isNew ? CALLER_WEIGHTS.ofNewSlice : CALLER_WEIGHTS.ofOldSlice;
    const callers = clue.isBlamed
      ? own.flatMap((region) => calls.callers({ ...region, weight: region.weight * callerWeight }))
      : [];
    const files = [...range.sources.values()].flatMap((source) => {
      const weight = range.changed.has(source.path) ? weightOfFile(source.path, clue) / source.role : 0;
      return weight > 0 ? regionOf(source, { start: 0, end: source.text.length }, weight) : [];
    });
    const regions = [
      ...direct,
      ...callers,
      ...(await calls.callees(direct)),
      ...files,
      ...mentionsOf(
        clue,
        range,
        own.some(({ entry }) => entry),
      ),
    ];
    return regions.map((region) => ({ ...region, clue }));
  }

  return async (cause) => {
    const clues = cluesOf(cause);
    const pointers: Pointer[][] = [];
    for (const clue of clues) {
      const key = JSON.stringify(clue);
      known.set(key, known.get(key) ?? (await pointersOf(clue)));
      pointers.push(known.get(key) ?? []);
    }
    const unread = [...range.changed.values()].filter(({ path }) => !range.sources.has(path));
    const wholeFiles = clues.flatMap((clue) =>
      unread
        .map((file) => ({ file, matched: clue.name, score: clue.weight * weightOfFile(file.path, clue) }))
        .filter(({ score }) => score > 0),
    );
    return [...(await changedLines(pointers.flat(), range, cause.state)), ...wholeFiles];
  };
}

const cut = (text?: string): string | undefined =>
  text ? [...text].slice(0, MAX_TEXT_CHARS).join('') : undefined;

async function searchRange(
  git: Git,
  inquiries: [Inquiry, ...Inquiry[]],
  notes: Set<string>,
  deadline: number,
): Promise<void> {
  const [{ from, to }] = inquiries;
  const span = `${gateWording.shortCommit(from)}..${gateWording.shortCommit(to)}`;
  const range = await Range.between(git, from, to, deadline);
  if (!range) {
    const lack = (await isShallow(git)) ? `is not in this shallow clone. ${DEEPEN}` : 'is not in this clone.';
    return void notes.add(`No code is named, since the range ${span} ${lack}`);
  }
  await readFor(
    inquiries.flatMap(({ cause }) => cluesOf(cause)),
    range,
  );
  const leadsOf = leadFinder(range);
  for (const { cause } of inquiries) {
    const leads = await withCommits(await leadsOf(cause), range);
    const suspects: NonNullable<Cause['suspects']> = [];
    for (const { commit, file, line, matched, score } of leads.slice(0, MAX_SUSPECTS)) {
      if (score < MIN_SHARE_OF_BEST * (leads[0]?.score ?? 0)) break;
      const isCutOff = await range.isCutOffAt(commit);
      if (isCutOff)
        notes.add(
          `This shallow clone ends at ${gateWording.shortCommit(commit)}, so a lead there may be an earlier commit's. ${DEEPEN}`,
        );
      const { author, subject } = isCutOff ? {} : await authorshipOf(git, commit);
      suspects.push({ commit, file: file.path, line, author: cut(author), subject: cut(subject), matched });
    }
    // An empty list would say that nothing matches.
    if (suspects.length > 0 || !range.isAbridged) cause.suspects = suspects;
  }
  if (range.isAbridged) notes.add(`The range ${span} is too large to read in full, so leads may be missing.`);
}

/** Sets each cause's `suspects`, or leaves them unset and says why. Returns those sentences. */
export async function nameSuspects(
  repository: Git,
  inquiries: Inquiry[],
  withinMs = DEADLINE_MS,
): Promise<string[]> {
  const [signal, deadline] = [AbortSignal.timeout(withinMs), performance.now() + withinMs];
  const notes = new Set<string>();
  try {
    for (const own of groupBy(inquiries.slice(0, MAX_CAUSES), ({ from, to }) => `${from} ${to}`).values())
      await searchRange(repository.with({ signal }), own, notes, deadline);
  } catch (error) {
    if (!(error instanceof GitError || error instanceof OutOfTime)) throw error;
    const isLate = signal.aborted || error instanceof OutOfTime;
    notes.add(
      `The search for leads stopped: ${isLate ? `it took over ${withinMs / 1000} s` : error.message}.`,
    );
  }
  return [...notes];
}
