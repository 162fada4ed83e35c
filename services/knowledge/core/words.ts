// Postgres' own parser keeps camelCase whole and finds no words in Chinese, so it is handed finished lexemes.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');
const HUMP = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;
const MAX_WORD_CHARS = 100;

/** `parts` are what a query asks for. `others` let a lower-cased identifier or a single character be found too. */
function wordsOf(text: string, withOthers: boolean): string[] {
  const words: string[] = [];
  for (const [run, unspaced] of text.normalize('NFKC').matchAll(RUN)) {
    const others = unspaced ? [...run] : [run];
    const pairs = others.slice(1).map((char, index) => `${others[index]}${char}`);
    const parts = unspaced ? pairs : run.split(HUMP);
    const isSplit = parts.length > (unspaced ? 0 : 1);
    const chosen = isSplit ? [parts, withOthers ? others : []] : [others];
    for (const word of chosen.flat()) if (word.length <= MAX_WORD_CHARS) words.push(word.toLowerCase());
  }
  return words;
}

export const indexWords = (text: string): string[] => wordsOf(text, true);

/** The humps of identifiers, and overlapping pairs of Chinese characters. */
export const queryWords = (text: string): string[] => [...new Set(wordsOf(text, false))];

/** A word of a symbol or title is indexed a second time in this form, so that it can be asked for apart. */
export const asNameWord = (word: string): string => `@${word}`;

/** The text of a `tsvector`. No word holds a quote or backslash. */
export const wordVector = (name: string, text: string): string =>
  [...indexWords(name).flatMap((word) => [word, asNameWord(word)]), ...indexWords(text)]
    .map((word, index) => `'${word}':${index + 1}`)
    .join(' ');
