// Whether the words around a figure say what its cell measures, and nothing else.
import type { Meaning, RowTerms } from './meaning.js';
import { isFree, isSubject, termsOf } from './vocabulary.js';

/** People call the time to initial display the launch time, and "against 200 ms" is the reference's. */
const ALSO_SAID_AS: Record<string, string | undefined> = { ttid: 'launch', reference: 'former', when: 'at' };

const has = (said: string[], term: string): boolean =>
  said.includes(term) || (Object.hasOwn(ALSO_SAID_AS, term) && said.includes(ALSO_SAID_AS[term] ?? ''));

/** No other row fits the words as well. */
function singlesOut({ row }: Meaning, said: string[]): boolean {
  if (!row || (row.isTop && said.includes('max'))) return true;
  const hits = row.own.all.filter((term) => said.includes(term));
  const isWhole = ({ ofName }: RowTerms): boolean =>
    ofName.length > 0 && ofName.every((term) => has(said, term));
  return row.rivals.every(
    (rival) => hits.some((term) => !rival.all.includes(term)) || (isWhole(row.own) && !isWhole(rival)),
  );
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

/** "The rest of the launch" is not the launch, nor is its start its length. */
const isHarmless = (term: string): boolean => isFree(term) && term !== 'gap' && term !== 'when';

/** The terms that none of the cells accounts for. */
export const strangersIn = (words: string, meanings: Meaning[]): string[] =>
  termsOf(words).filter((term) => !isHarmless(term) && !meanings.some(({ terms }) => terms.has(term)));

export const namesAnotherSubject = (words: string, meanings: Meaning[]): boolean =>
  strangersIn(words, meanings).some(isSubject);
