// Cuts a question into the phrases that the lexicon knows, and the words that it does not.
import { stem } from '../../../analysis/skills/intent.js';
import { slipsBetween } from '../../../platform/names.js';
import { GRAMMAR_WORDS, SILENT } from './grammar-words.js';
import type { Meaning, Token } from './meaning.js';
import { quantityAt } from './quantities.js';
import { SUBJECT_WORDS } from './subject-words.js';

/** A longer text is no narrow question. */
export const MAX_LENGTH = 400;
const MAX_PHRASE = 6;

const QUOTED = /`([^`]{2,200})`|["“「]([^"”」]{2,200})["”」]|(?<!\w)'([^']{2,200})'(?!\w)/y;
/** Chinese has no spaces, so each of its characters is a word. */
const WORD =
  /\p{sc=Han}|%|\/?[A-Za-z\d_]+(?:(?:[.#$/@]|::?)[A-Za-z\d_]+|(?:-[A-Za-z]+)*-\d+(?:-[A-Za-z]+)*)*(?:\[\])?/uy;
const IS_CODE = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[_.#$/@:[\d]/;
const OPENS_YES_OR_NO = /^(is|are|was|were|did|does|do|has|have)$/i;

const keyOf = (words: string[]): string => words.map((word) => stem(word.toLowerCase())).join(' ');
const wordsOf = (phrase: string): string[] =>
  (phrase.match(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu) ?? []).filter((word) => !SILENT.has(word));

const PHRASES = [...SUBJECT_WORDS, ...GRAMMAR_WORDS].flatMap(([meaning, phrases]) =>
  phrases.split(', ').map((phrase) => [wordsOf(phrase), meaning] as const),
);
// The first entry for a phrase holds.
const LEXICON = new Map<string, Meaning>(
  PHRASES.map(([words, meaning]) => [keyOf(words), meaning] as const).reverse(),
);
const STEMS = new Set(PHRASES.flatMap(([words]) => words.map((word) => keyOf([word]))));
const MENDABLE = PHRASES.flatMap(([words, meaning]) =>
  Object.keys(meaning).length > 0 && !meaning.flag ? words : [],
);

/** "refesh" is "refresh". People seldom mistype the first letter, and many words differ by only that. */
function mended(word: string): string {
  const typed = word.toLowerCase();
  if (IS_CODE.test(word) || STEMS.has(stem(typed))) return word;
  const forms = MENDABLE.filter((known) => known[0] === typed[0]).flatMap((known) => [known, `${known}s`]);
  const isMistyped = (known: string): boolean =>
    slipsBetween(typed, known) === 1 &&
    (typed.length > 6 ||
      typed.length !== known.length ||
      [...typed].sort().join() === [...known].sort().join());
  return forms.find(isMistyped) ?? word;
}

function piecesOf(query: string): (Token | string)[] {
  const text = query
    .slice(0, MAX_LENGTH)
    .normalize('NFKC')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/n['’]t\b/g, 'nt')
    .replaceAll(/\b(what|where|who|when|how)['’]?s\b/gi, '$1 is')
    .replaceAll('()', '');
  const lower = text.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase());
  const pieces: (Token | string)[] = [];
  for (let at = 0; at < text.length;) {
    QUOTED.lastIndex = WORD.lastIndex = at;
    const [quoted, ...inside] = QUOTED.exec(text) ?? [];
    const [meaning, length = 0] = quantityAt(lower, at) ?? [];
    const [word] = WORD.exec(text) ?? [];
    if (quoted) {
      const name = inside.join('').trim();
      // Quotes around "slow" are for emphasis.
      pieces.push(LEXICON.get(keyOf([name]))?.flag ? name : { text: name, unknown: 'code' });
    } else if (meaning) pieces.push({ text: text.slice(at, at + length), ...meaning });
    else if (word && !SILENT.has(word.toLowerCase())) pieces.push(word);
    at += quoted?.length ?? (length || (word?.length ?? 1));
  }
  return pieces;
}

/** The longest phrase at the start of some words. "Of" may stand anywhere inside one. */
function phraseAt(words: string[]): [Meaning, length: number] | undefined {
  for (let length = words.length; length > 0; length--) {
    const some = words.slice(0, length);
    const meaning =
      LEXICON.get(keyOf(some)) ??
      LEXICON.get(keyOf(some.filter((word, at) => word !== 'of' || at === 0 || at === length - 1)));
    if (meaning) return [meaning, length];
  }
  return undefined;
}

export function tokensOf(query: string): Token[] {
  const pieces = piecesOf(query);
  const words = pieces.map((piece) => (typeof piece === 'string' ? mended(piece) : '\0'));
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length;) {
    const piece = pieces[at] ?? '';
    const [meaning, length = 1] = phraseAt(words.slice(at, at + MAX_PHRASE)) ?? [];
    const last = tokens.at(-1);
    const isChinese = (text: string): boolean => /\p{sc=Han}/u.test(text);
    if (typeof piece !== 'string') tokens.push(piece);
    else if (meaning)
      tokens.push({
        text: (pieces.slice(at, at + length) as string[]).join(isChinese(piece) ? '' : ' '),
        ...meaning,
      });
    else if (last?.unknown === 'word' && isChinese(last.text) && isChinese(piece)) last.text += piece;
    else tokens.push({ text: piece, unknown: IS_CODE.test(piece) ? 'code' : 'word' });
    at += length;
  }
  // In "Thread objects" and "Activity instances", the first word is a class.
  for (const [at, token] of tokens.entries())
    if (
      tokens[at + 1]?.entity === 'heap' &&
      /^activity$|^[A-Z][a-z]+$/.test(token.text) &&
      !token.ask &&
      !token.fn
    )
      tokens[at] = { text: token.text, unknown: 'code' };
  const [first] = tokens;
  if (first && OPENS_YES_OR_NO.test(first.text)) tokens[0] = { text: first.text, ask: 'whether' };
  if (first?.text.toLowerCase() === 'and') tokens[0] = { text: first.text, flag: 'continues' };
  return tokens;
}
