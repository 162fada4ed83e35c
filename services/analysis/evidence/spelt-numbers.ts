// Numbers in words. Only those that measure or count something are read, since "one of the two causes" is prose.

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';

const DIGITS = new Map<string, number>([
  ...SMALL.split(' ').map((word, index) => [word, index] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + 10 * index] as const),
  ...[...'零一二三四五六七八九'].map((character, index) => [character, index] as const),
  ['两', 2],
]);
const SCALES = new Map(
  Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, 十: 10, 百: 100, 千: 1e3, 万: 1e4 }),
);

const either = (words: Iterable<string>): string =>
  `(?:${[...words].filter((word) => /^[a-z]/.test(word)).join('|')})\\b`;
const [DIGIT, SCALE] = [either(DIGITS.keys()), either(SCALES.keys())];
const ENGLISH = String.raw`\b(?:half an?\b|(?:${DIGIT}|a ${SCALE})(?:(?:[ -]| and | point )(?:${DIGIT}|${SCALE})){0,12})`;
/** Not an ordinal, nor "some tens of". */
const CHINESE = String.raw`(?<![第几数\d零一二两三四五六七八九十百千万点])[零一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,12}(?:点[零一二三四五六七八九]{1,6})?`;
export const COUNTED: string = String.raw`(?:[a-z]+ )?(?:frames|calls|times|slices|threads|collections|anrs|launches|taps)\b|[帧次倍]`;
const TOKEN = /[a-z]+|\P{ASCII}/gu;

function wholeOf(tokens: string[]): number {
  const parts: number[] = [];
  for (const token of tokens) {
    const scale = SCALES.get(token);
    if (!scale) {
      parts.push(DIGITS.get(token) ?? 0);
      continue;
    }
    // A scale multiplies the smaller parts before it: two hundred and five thousand.
    const smaller = parts.splice(parts.findLastIndex((part) => part >= scale) + 1);
    parts.push((smaller.reduce((sum, part) => sum + part, 0) || 1) * scale);
  }
  return parts.reduce((sum, part) => sum + part, 0);
}

function digitsOf(words: string): [whole: string, fraction: string] {
  if (words.startsWith('half')) return ['0', '.5'];
  const [whole = [], fraction = []] = words.split(/point|点/).map((part) => part.match(TOKEN) ?? []);
  const decimals = fraction.map((token) => DIGITS.get(token) ?? '').join('');
  return [String(wholeOf(whole)), decimals && `.${decimals}`];
}

export interface Spelt {
  text: string;
  start: number;
  whole: string;
  fraction: string;
  unit: string;
}

/** Makes a reader of the numbers that stand before one of `units`, or before something that a trace counts. */
export function speltNumberReader(units: string[]): (text: string) => Spelt[] {
  const pattern = new RegExp(
    `百分之(${CHINESE}|百)|(${ENGLISH}|${CHINESE})(?:[ -]?(${units.join('|')})(?![a-z])|(?= ?(?:${COUNTED})))`,
    'gi',
  );
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ 0: found, 1: share, 2: words = '', 3: unit = '', index }) => {
      // These are as often an article as a count.
      if (!share && !unit && /^(one|一|half an?)$/i.test(words)) return [];
      const [whole, fraction] = digitsOf((share ?? words).toLowerCase());
      return [{ text: found, start: index, whole, fraction, unit: share ? '%' : unit }];
    });
}
