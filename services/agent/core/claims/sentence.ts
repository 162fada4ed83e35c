// Whether a model's sentence says of a figure what its cells do.
import { IS_A_CHANGE, type CitedCell } from '../../../analysis/evidence/citations.js';
import type { Stated } from '../../../analysis/evidence/numbers.js';
import type { Derivation } from './arithmetic.js';
import { isAnAmount, orderOf, signSaid, viewpointOf, type Operand, type Sign } from './direction.js';
import { meaningsOf } from './meaning.js';
import { isOwnQuery, trueUnitOf } from './own-query.js';
import type { Phrase } from './phrases.js';
import type { Reason } from './problems.js';
import { names, namesAnotherSubject, strangersIn } from './subject.js';
import { isDirection, isFree, termsOf } from './vocabulary.js';

/** A number that its cells bear out. It has several derivations if the arithmetic fits in several ways. */
export interface Reading {
  stated: Stated;
  phrase: Phrase;
  cells: CitedCell[];
  derivations: Derivation[];
}

/** The sign that the cells give to what the sentence compares. */
function signFound({ operation, operands: [a, b], value }: Derivation, { phrase, stated }: Reading): Sign {
  if (!a || !b) return NaN;
  const order = orderOf(a, b, phrase, stated);
  if (operation === 'ratio') return order * Math.sign(value - 1);
  // A change in percent is of what it is compared with.
  return operation === 'change' && order < 0 ? 0 : order * Math.sign(value);
}

const sizeOf = (cell: CitedCell): number => Number(cell.value) * (trueUnitOf(cell)?.sizes[0] ?? 1);

/** The signs that the words may agree with. None if the cells show no change. */
function signsFound(reading: Reading, sentence: Reading[]): Sign[] {
  const { derivations, cells: [cell], phrase, stated } = reading;
  if (derivations.length > 0) return derivations.map((derivation) => signFound(derivation, reading));
  if (!cell || typeof cell.value !== 'number') return [];
  if (IS_A_CHANGE.test(cell.column.name))
    // Which way another table subtracts is not known.
    return [cell.envelope.meta.stepId === 'comparison' ? Math.sign(cell.value) * viewpointOf(phrase) : NaN];
  const like = sentence.flatMap(({ cells: [other], derivations, phrase: { before } }): Operand[] =>
    other && derivations.length === 0 && !IS_A_CHANGE.test(other.column.name) && trueUnitOf(other)?.dimension === trueUnitOf(cell)?.dimension
      ? [{ cell: other, before }]
      : [],
  );
  const [a, b] = like;
  if (!a || !b || like.length > 2 || isAnAmount(phrase)) return [];
  return [orderOf(a, b, phrase, stated) * Math.sign(sizeOf(a.cell) - sizeOf(b.cell))];
}

function directionOf(reading: Reading, sentence: Reading[]): 'agrees' | 'disagrees' | 'unknown' | undefined {
  const { stated, phrase, cells: [cell], derivations } = reading;
  const written = derivations.length > 0 && stated.sign ? (stated.sign === '+' ? 1 : -1) : undefined;
  const isRatio = derivations[0]?.operation === 'ratio';
  // "Three times as long" says up, and "0.5x" down.
  const implied = isRatio ? Math.sign(Number(stated.digits) - 1) : undefined;
  const inWords = cell && signSaid(phrase, stated, cell);
  const said = inWords ?? written ?? implied;
  if (said === undefined) return undefined;
  if (written === -said) return 'disagrees';
  const found = signsFound(reading, sentence);
  if (found.includes(said)) return 'agrees';
  return Number.isNaN(said) || found.length === 0 || found.some(Number.isNaN) ? 'unknown' : 'disagrees';
}

/** Nothing if each word around the figure is accounted for. `sentence` has the readings of all its figures. */
export function doubtAbout(reading: Reading, sentence: Reading[]): Reason | undefined {
  const { stated, phrase, cells, derivations } = reading;
  const direction = directionOf(reading, sentence);
  if (direction === 'disagrees') return 'wrong_direction';
  if (cells.some(({ envelope }) => isOwnQuery(envelope))) return 'own_query';

  const meanings = ({ cells, stated }: Reading) => cells.flatMap((cell) => meaningsOf(cell, stated));
  const neighbours = sentence.filter((other) => other.phrase.clauseId === phrase.clauseId);
  const near = `${phrase.before}§${phrase.after}`;
  const isSilent = (words: string): boolean => termsOf(words).every((term) => isFree(term) || isDirection(term) || term === 'reference');
  // Where two figures of a clause each have words of their own, those must name it.
  const isShared = neighbours.length === 1 || [phrase.before, phrase.after].some(isSilent);
  const words = derivations.length > 0 ? phrase.sentence : isShared ? phrase.clause : near;
  const isNamed = cells.every((cell) =>
    meaningsOf(cell, stated).some((meaning) => {
      // A difference from the reference needs no word for it.
      const needs = meaning.needs.filter(([term]) => derivations.length === 0 || term !== 'reference');
      return names({ ...meaning, needs }, words);
    }),
  );
  const known = neighbours.flatMap(meanings);
  if (!isNamed) return namesAnotherSubject(near, known) ? 'wrong_subject' : 'wording_unchecked';

  const isChange = derivations.length === 0 && cells.some(({ column }) => IS_A_CHANGE.test(column.name));
  const said = termsOf(phrase.clause);
  // "The launch took 60 ms" passes a change off as the whole, and "took 260 ms extra" the whole as a change.
  if (isChange && !direction && !stated.sign && !said.includes('gap')) return 'wording_unchecked';
  if (derivations.length === 0 && !isChange && isAnAmount(phrase) && typeof cells[0]?.value === 'number')
    return 'wording_unchecked';
  const hasPronoun = /^\W*(?:it|this|that|they)\b(?! (?:trace|build|run|launch|frame|app|warm|cold|hot))|^\P{L}*它/iu.test(phrase.sentence);
  const strangers = strangersIn(phrase.clause, known, direction === 'agrees').filter(
    (term) => !(term === 'mean' && derivations[0]?.operation === 'mean'),
  );
  return hasPronoun || strangers.length > 0 ? 'wording_unchecked' : undefined;
}
