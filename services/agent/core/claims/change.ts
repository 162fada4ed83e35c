// Sets the direction that a sentence gives against the one that its cells show.
import { IS_A_CHANGE, type CitedCell } from '../../../analysis/evidence/citations.js';
import type { Stated } from '../../../analysis/evidence/numbers.js';
import type { Derivation } from './arithmetic.js';
import { isAnAmount, orderOf, signSaid, viewpointOf, type Operand, type Sign } from './direction.js';
import { trueUnitOf } from './own-query.js';
import type { Phrase } from './phrases.js';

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
  const {
    derivations,
    cells: [cell],
    phrase,
    stated,
  } = reading;
  if (derivations.length > 0) return derivations.map((derivation) => signFound(derivation, reading));
  if (!cell || typeof cell.value !== 'number') return [];
  if (IS_A_CHANGE.test(cell.column.name))
    // Which way another table subtracts is not known.
    return [cell.envelope.meta.stepId === 'comparison' ? Math.sign(cell.value) * viewpointOf(phrase) : NaN];
  const like = sentence.flatMap(({ cells: [other], derivations, phrase: { before } }): Operand[] =>
    other &&
    derivations.length === 0 &&
    !IS_A_CHANGE.test(other.column.name) &&
    trueUnitOf(other)?.dimension === trueUnitOf(cell)?.dimension
      ? [{ cell: other, before }]
      : [],
  );
  const [a, b] = like;
  if (!a || !b || like.length > 2 || isAnAmount(phrase)) return [];
  return [orderOf(a, b, phrase, stated) * Math.sign(sizeOf(a.cell) - sizeOf(b.cell))];
}

/** Nothing if the words give no direction. */
export function directionOf(
  reading: Reading,
  sentence: Reading[],
): 'agrees' | 'disagrees' | 'unknown' | undefined {
  const {
    stated,
    phrase,
    cells: [cell],
    derivations,
  } = reading;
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
