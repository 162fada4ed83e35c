// Whether the words around a figure say what its cell measures, and nothing else.
import type { Meaning } from './meaning.js';
import { isDirection, isFree, isSubject, termsOf } from './vocabulary.js';

/** People call the time to initial display the launch time, and "against 200 ms" is the reference's. */
const ALSO_SAID_AS: Record<string, string | undefined> = { ttid: 'launch', reference: 'former' };

const has = (said: string[], term: string): boolean =>
  said.includes(term) || (Object.hasOwn(ALSO_SAID_AS, term) && said.includes(ALSO_SAID_AS[term] ?? ''));

/** No other row fits the words as well. */
function singlesOut({ row }: Meaning, said: string[]): boolean {
  if (!row || (row.isTop && said.includes('max'))) return true;
  const fit = (terms: string[]): number => terms.filter((term) => said.includes(term)).length;
  const isWhole = row.own.every((term) => isFree(term) || has(said, term));
  return row.rivals.every((rival) => fit(rival) < fit(row.own) + (isWhole ? 1 : 0));
}

/** Whether the words name the cell's measure, and tell it from its neighbours. */
export function names(meaning: Meaning, words: string): boolean {
  const said = termsOf(words);
  // The "start" in `activityStart` does not say that a figure is a starting time.
  const rest = (meaning.row?.names ?? []).reduce((text, name) => text.replaceAll(name, ' '), words);
  const isMet = (need: string[]): boolean =>
    need.some((term) => has(term === 'when' ? termsOf(rest) : said, term));
  return meaning.needs.every(isMet) && singlesOut(meaning, said);
}

/** The terms that none of the cells accounts for. */
export const strangersIn = (words: string, meanings: Meaning[], isDirectionChecked: boolean): string[] =>
  termsOf(words).filter(
    (term) =>
      !isFree(term) && !(isDirectionChecked && isDirection(term)) && !meanings.some(({ terms }) => terms.has(term)),
  );

export const namesAnotherSubject = (words: string, meanings: Meaning[]): boolean =>
  strangersIn(words, meanings, true).some(isSubject);
