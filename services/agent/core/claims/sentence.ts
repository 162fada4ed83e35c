// Whether a model's sentence says of a figure what its cells do.
import { IS_A_CHANGE } from '../../../analysis/evidence/citations.js';
import { directionOf, type Reading } from './change.js';
import { isAnAmount } from './direction.js';
import { meaningsOf } from './meaning.js';
import { isOwnQuery } from './own-query.js';
import type { Reason } from './problems.js';
import { names, namesAnotherSubject, strangersIn } from './subject.js';
import { isDirection, isFree, termsOf } from './vocabulary.js';

/** It speaks of what an earlier sentence named. */
const BEGINS_WITH_A_PRONOUN =
  /^\W*(?:it|this|that|they)\b(?! (?:trace|build|run|launch|frame|app|warm|cold|hot))|^\P{L}*它/iu;

const isSilent = (words: string): boolean =>
  termsOf(words).every((term) => isFree(term) || isDirection(term) || term === 'reference');

/** Where the figures of a clause each have words of their own, those must name it. */
function wordsFor({ phrase, derivations }: Reading, neighbours: Reading[]): string {
  const { sentence, clause, before, after } = phrase;
  if (derivations.length > 0) return sentence;
  if (neighbours.length === 1) return clause;
  if (neighbours[0]?.phrase === phrase && !isSilent(before)) return `${before}§`;
  const hasOwn = neighbours[0]?.phrase === phrase ? !isSilent(after) : !isSilent(before);
  return hasOwn ? `${before}§${after}` : clause;
}

const isNamed = ({ cells, stated, derivations }: Reading, words: string): boolean =>
  cells.every((cell) =>
    meaningsOf(cell, stated).some((meaning) => {
      // A difference from the reference needs no word for it.
      const needs = meaning.needs.filter(([term]) => derivations.length === 0 || term !== 'reference');
      return names({ ...meaning, needs }, words);
    }),
  );

const isAChange = ({ cells, derivations: [derivation] }: Reading): boolean =>
  derivation
    ? ['difference', 'change', 'ratio'].includes(derivation.operation)
    : cells.some(({ column }) => IS_A_CHANGE.test(column.name));

/** Nothing if each word around the figure is accounted for. `sentence` has the readings of all its figures. */
export function doubtAbout(reading: Reading, sentence: Reading[]): Reason | undefined {
  const { stated, phrase, cells, derivations } = reading;
  const direction = directionOf(reading, sentence);
  if (direction === 'disagrees') return 'wrong_direction';
  if (cells.some(({ envelope }) => isOwnQuery(envelope))) return 'own_query';

  const neighbours = sentence.filter((other) => other.phrase.clauseId === phrase.clauseId);
  const known = neighbours.flatMap((one) => one.cells.flatMap((cell) => meaningsOf(cell, one.stated)));
  if (!isNamed(reading, wordsFor(reading, neighbours)))
    return namesAnotherSubject(`${phrase.before}§${phrase.after}`, known)
      ? 'wrong_subject'
      : 'wording_unchecked';

  // "The launch took 60 ms" passes a change off as the whole, and "is 260 ms slower" the whole as a change.
  const isPassedOff = isAChange(reading)
    ? !direction && !stated.sign && !termsOf(phrase.clause).includes('gap')
    : isAnAmount(phrase) && typeof cells[0]?.value === 'number';
  const isExplained = (term: string): boolean =>
    (isDirection(term) && direction === 'agrees') ||
    (term === 'gap' && (direction === 'agrees' || neighbours.some(isAChange))) ||
    (term === 'mean' && derivations[0]?.operation === 'mean');
  const isSound = direction !== 'unknown' || typeof cells[0]?.value === 'string';
  return isSound &&
    !isPassedOff &&
    !BEGINS_WITH_A_PRONOUN.test(phrase.sentence) &&
    strangersIn(phrase.clause, known).every(isExplained)
    ? undefined
    : 'wording_unchecked';
}
