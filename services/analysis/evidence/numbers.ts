import type { Column } from '../../../schemas/generated/skills.js';
import { COUNTED, speltNumberReader } from './spelt-numbers.js';

type Dimension = 'time' | 'size' | 'percent' | 'frequency' | 'count';

export interface Unit {
  dimension: Dimension;
  /** In the dimension's smallest unit. "MB" can mean either. */
  sizes: number[];
}

const SPELLINGS: [Dimension, sizes: number[], spellings: string][] = [
  ['time', [1], 'ns nanosecond nanoseconds 纳秒'],
  ['time', [1e3], 'us µs μs microsecond microseconds 微秒'],
  ['time', [1e6], 'ms msec millis millisecond milliseconds 毫秒'],
  ['time', [1e9], 's sec secs second seconds 秒'],
  ['time', [6e10], 'min mins minute minutes 分钟'],
  ['time', [3.6e12], 'h hour hours 小时'],
  ['size', [1], 'b byte bytes 字节'],
  ['size', [1024], 'kib'],
  ['size', [1024, 1e3], 'kb kilobytes'],
  ['size', [2 ** 20], 'mib'],
  ['size', [2 ** 20, 1e6], 'mb megabytes'],
  ['size', [2 ** 30], 'gib'],
  ['size', [2 ** 30, 1e9], 'gb gigabytes'],
  ['percent', [1], '% ％ percent pct'],
  ['frequency', [1], 'hz fps'],
  ['frequency', [1e3], 'khz'],
  ['frequency', [1e6], 'mhz'],
  ['frequency', [1e9], 'ghz'],
];

const UNITS = new Map<string, Unit>(
  SPELLINGS.flatMap(([dimension, sizes, spellings]) =>
    spellings.split(' ').map((spelling) => [spelling, { dimension, sizes }] as const),
  ),
);
const COUNT: Unit = { dimension: 'count', sizes: [1] };
const FRACTION: Unit = { dimension: 'percent', sizes: [100] };

/** "1 s" for 1.4 s is rounded correctly, and still misleads. */
const MAX_ERROR_ACROSS_UNITS = 0.05;

const LONGEST_FIRST = [...UNITS.keys()].sort((a, b) => b.length - a.length);
const UNIT = LONGEST_FIRST.join('|');
/** After a word, these are no units: "ones", "the two of us". */
const speltNumbersIn = speltNumberReader(LONGEST_FIRST.filter((unit) => !/^([a-z]|us)$/.test(unit)));
/** Stands for each character of a citation or a name, which the reader of numbers must pass over. */
export const HIDDEN = '\u2063';
export const blank = (text: string): string => HIDDEN.repeat(text.length);

const SPACE = String.raw`[ \u00a0\u2009\u202f\u3000]`;
const TIME = '(?:h|min|m|s|ms|us|ns)';
/** Digits that continue a name, as in p95, cpu0, Foo$1 or doFrame#3, are no number. */
const NOT_IN_A_NAME = String.raw`(?<![A-Za-z\d０-９#]|[A-Za-z\d][_.]|[A-Za-z]-|\w\${1,2})`;
/** The second half of 1m30s or 10ms-20ms. */
const AFTER_A_TIME = String.raw`(?<=(?<![\w#])[\d.]{1,12}${TIME}-?)`;
/** Nor is an ordinal or a hash a number. */
const NOT_A_NAME = String.raw`(?![\d０-９]|(?:st|nd|rd|th)\b|(?!${TIME}[\d.]{1,12}${TIME}\b)[a-z]{1,8}\d|_\w)`;
/** Markup or the citation may come first, but in "3 [cell] min, 9 [cell] max" there are no minutes. */
const BEFORE_A_UNIT = String.raw`[*$\x60]{0,2}(?:-|${SPACE}?${HIDDEN}+${SPACE}?(?!min\b)|${SPACE})?`;
const NUMBER = new RegExp(
  String.raw`(?:${NOT_IN_A_NAME}|${AFTER_A_TIME})((?<![\w%)])[-−+])?(?=\.?[\d０-９])` +
    String.raw`([\d０-９]{1,3}(?:,\d{3})+(?!\d)|[\d０-９]*)(\.[\d０-９]+)?(e[-+]?\d{1,3}|k\b)?${NOT_A_NAME}` +
    String.raw`(?:${BEFORE_A_UNIT}(${UNIT})(?![A-Za-z])|(?=(${SPACE}?(?:${COUNTED})))|)`,
  'gi',
);

/** A number as a text gives it. */
export interface Stated {
  text: string;
  start: number;
  end: number;
  /** Without its sign. */
  digits: string;
  sign?: string;
  /** Half of its last digit's place. */
  leeway: number;
  unit?: Unit;
  /** It stands before a word such as "frames". */
  isCount: boolean;
}

const writtenInDigits = (text: string): Stated[] =>
  [...text.matchAll(NUMBER)]
    .filter(([, , whole, fraction]) => whole || fraction)
    .map(
      ({
        0: found,
        1: sign,
        2: whole = '',
        3: fraction = '',
        4: scale = '',
        5: unit = '',
        6: noun,
        index,
      }) => {
        const exponent = scale.replace(/k/i, 'e3');
        return {
          text: found.replace(new RegExp(` ?${HIDDEN}+`), ''),
          start: index,
          end: index + found.length,
          digits: (whole.replaceAll(',', '') + fraction + exponent).normalize('NFKC'),
          sign,
          leeway: 0.5 * 10 ** (Number(exponent.slice(1)) - Math.max(0, fraction.length - 1)),
          unit: UNITS.get(unit.toLowerCase()),
          isCount: noun !== undefined,
        };
      },
    );

const writtenInWords = (text: string): Stated[] =>
  speltNumbersIn(text).map(({ text, start, whole, fraction, unit }) => ({
    text,
    start,
    end: start + text.length,
    digits: whole + fraction,
    leeway: 0.5 * 10 ** -Math.max(0, fraction.length - 1),
    unit: UNITS.get(unit.toLowerCase()),
    isCount: !unit,
  }));

export const numbersIn = (text: string): Stated[] =>
  [...writtenInDigits(text), ...writtenInWords(text)].sort((a, b) => a.start - b.start);

/** `rowUnit` is for tables of metrics, whose rows each name their own. */
export function unitOf({ name, type, unit }: Column, rowUnit?: string): Unit | undefined {
  if (type === 'percentage') return UNITS.get('%');
  if (type === 'bytes') return UNITS.get('b');
  const spelt = unit ?? /(?:^|_)(ns|us|ms|s|[kmg]i?b|bytes|[kmg]?hz|fps)$/i.exec(name)?.[1] ?? rowUnit;
  if (spelt === 'count' || /(^|_)(count|frames|calls|[a-z]{0,2}id)$|^count\(/i.test(name)) return COUNT;
  return /(ratio|fraction)$/.test(name) ? FRACTION : UNITS.get(spelt?.toLowerCase() ?? '');
}

export const signed = ({ sign, digits }: Stated): string => (sign && sign !== '+' ? `-${digits}` : digits);

/** `unit_unknown`: the figure is the cell's, but the column does not say what it measures. */
export type Agreement = 'equal' | 'unit_unknown' | 'different';

/** Whether a number is this value, once rounded and in its unit. */
export function compare(stated: Stated, actual: number | string, unit: Unit | undefined): Agreement {
  const claimed = Number(signed(stated));
  const isWithin = (value: number): boolean => Math.abs(value - claimed) <= stated.leeway * (1 + 1e-9);
  // Past 2^53 only the digits can be compared.
  const isPlainly =
    Math.abs(claimed) > Number.MAX_SAFE_INTEGER
      ? signed(stated) === String(actual)
      : isWithin(Number(actual));
  if (stated.isCount && (unit?.dimension === 'time' || unit?.dimension === 'size')) return 'different';
  if (!stated.unit) return isPlainly ? 'equal' : 'different';
  if (!unit) return isPlainly ? 'unit_unknown' : 'different';
  if (unit.dimension !== stated.unit.dimension) return 'different';
  if (unit === stated.unit || unit.sizes[0] === stated.unit.sizes[0])
    return isPlainly ? 'equal' : 'different';
  const fits = stated.unit.sizes.some((size) => {
    const converted = (Number(actual) * (unit.sizes[0] ?? 1)) / size;
    return (
      isWithin(converted) && Math.abs(converted - claimed) <= MAX_ERROR_ACROSS_UNITS * Math.abs(converted)
    );
  });
  return fits ? 'equal' : 'different';
}
