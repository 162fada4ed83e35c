// Works a figure out again from the cells that its sentence cites.
import { compare, type Stated, type Unit } from '../../../analysis/evidence/numbers.js';
import { sum } from '../../../analysis/statistics.js';
import type { Operand } from './direction.js';
import { isAnId, trueUnitOf } from './own-query.js';
import type { Phrase } from './phrases.js';
import { isDirection, termsOf } from './vocabulary.js';

/** With more cells than this, some pair would fit a wrong figure by chance. */
const MAX_PAIRED = 4;
const PERCENT: Unit = { dimension: 'percent', sizes: [1] };

export interface Derivation {
  operation: 'sum' | 'mean' | 'difference' | 'ratio' | 'share' | 'change';
  /** The first is compared with the second, or the rest. */
  operands: Operand[];
  /** With its sign, in the dimension's smallest unit. */
  value: number;
}

type Quantity = Operand & { value: number; dimension: Unit['dimension'] };

function quantityOf(operand: Operand): Quantity[] {
  const { cell } = operand;
  if (!/^-?[\d.]+(?:e[-+]?\d+)?$/.test(String(cell.value)) || isAnId(cell)) return [];
  const { dimension = 'count', sizes: [size = 1] = [] } = trueUnitOf(cell) ?? {};
  return [{ ...operand, value: Number(cell.value) * size, dimension }];
}

/** What the words ask for. Only a sum or a share may go without saying. */
function candidates(
  like: Quantity[],
  stated: Stated,
  { clause, after }: Phrase,
  isCited: boolean,
): Derivation[] {
  const said = termsOf(clause);
  const isChange = said.some(isDirection) || said.includes('gap') || stated.sign !== undefined;
  const values = like.map(({ value }) => value);
  const [first = 0, ...rest] = values;
  const pairs =
    like.length > MAX_PAIRED
      ? []
      : like.flatMap((a) => like.flatMap((b) => (a === b ? [] : [[a, b] as const])));
  const paired = (operation: Derivation['operation'], of: (a: number, b: number) => number): Derivation[] =>
    pairs.map(([a, b]) => ({ operation, operands: [a, b], value: of(a.value, b.value) }));
  const whole = (operation: Derivation['operation'], value: number): Derivation[] => [
    { operation, operands: like, value },
  ];

  if (!stated.unit && /^ ?(?:[x×倍]|times\b)(?![a-z])/.test(after)) return paired('ratio', (a, b) => a / b);
  if (stated.unit?.dimension === 'percent' && like[0]?.dimension !== 'percent') {
    if (isChange) return paired('change', (a, b) => (100 * (a - b)) / b);
    const largest = Math.max(...values);
    const shares = paired('share', (a, b) => (100 * a) / b);
    const ofAll = like.length > 2 ? whole('share', (100 * (sum(values) - largest)) / largest) : [];
    return [...ofAll, ...shares];
  }
  if (said.includes('mean')) return whole('mean', sum(values) / values.length);
  if (isChange)
    return [
      ...paired('difference', (a, b) => a - b),
      ...(rest.length > 1 ? whole('difference', first - sum(rest)) : []),
    ];
  return isCited || said.includes('sum') ? whole('sum', sum(values)) : [];
}

/** People add the rounded figures that they have just given, which can move the last digit. */
function rounded(quantity: Quantity, { leeway, unit }: Stated): Quantity {
  const step = 2 * leeway * (unit?.sizes[0] ?? 1);
  const value = Math.round(quantity.value / step) * step;
  return Math.abs(value - quantity.value) <= 0.01 * Math.abs(quantity.value)
    ? { ...quantity, value }
    : quantity;
}

/** Every way in which the figure follows from the cells. `isCited` says that they are its own citations. */
export function derive(stated: Stated, phrase: Phrase, operands: Operand[], isCited: boolean): Derivation[] {
  const quantities = operands
    .filter(
      ({ cell }, index) =>
        operands.findIndex((one) => one.cell.row === cell.row && one.cell.column === cell.column) === index,
    )
    .flatMap(quantityOf);
  const size = { ...stated, sign: undefined };
  return [...new Set(quantities.map(({ dimension }) => dimension))].flatMap((dimension) => {
    const like = quantities.filter((quantity) => quantity.dimension === dimension);
    const fits = ({ operation, value }: Derivation): boolean => {
      if (operation === 'ratio')
        return (
          compare({ ...size, isCount: false }, value, undefined) === 'equal' &&
          Math.abs(Number(size.digits) / value - 1) <= 0.05
        );
      if (operation === 'share' || operation === 'change')
        return compare(size, Math.abs(value), PERCENT) === 'equal';
      if (!stated.unit && dimension !== 'count') return false;
      // In the stated unit, since a result is rounded there.
      return (stated.unit?.sizes ?? [1]).some(
        (unit) =>
          (stated.unit?.dimension ?? 'count') === dimension &&
          Math.abs(Math.abs(value) / unit - Number(size.digits)) <=
            Math.min(size.leeway * (1 + 1e-9), 0.05 * Math.abs(value / unit)),
      );
    };
    if (like.length < 2) return [];
    const exact = candidates(like, stated, phrase, isCited).filter(fits);
    if (exact.length > 0 || stated.unit?.dimension !== dimension) return exact;
    return candidates(
      like.map((quantity) => rounded(quantity, stated)),
      stated,
      phrase,
      isCited,
    ).filter(fits);
  });
}
