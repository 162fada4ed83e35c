// Looks words up among the phrases that the grammar knows.
import { stem } from '../../../analysis/skills/intent.js';
import { slipsBetween } from '../../../platform/names.js';
import { FILLER_WORDS } from './filler-words.js';
import { GRAMMAR_WORDS, SILENT } from './grammar-words.js';
import type { Meaning } from './meaning.js';
import { SUBJECT_WORDS } from './subject-words.js';

export const IS_CODE: RegExp = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[_.#$/@:[\d]/;
/** These may stand anywhere inside a phrase: "number of cores", "RAM is free". */
const JOINS = /^(of|is|are|was|were|get|got)$/i;
/** "What is the app" is not "what app". */
const OPENS = /^(what|which)$/i;

const keyOf = (words: string[]): string => words.map((word) => stem(word.toLowerCase())).join(' ');
const wordsOf = (phrase: string): string[] =>
  (phrase.match(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu) ?? []).filter((word) => !SILENT.has(word));

const PHRASES = [...SUBJECT_WORDS, ...GRAMMAR_WORDS, ...FILLER_WORDS].flatMap(([meaning, phrases]) =>
  phrases.split(', ').map((phrase) => [wordsOf(phrase), meaning] as const),
);
// The first entry for a phrase holds.
const LEXICON = new Map<string, Meaning>(
  PHRASES.map(([words, meaning]) => [keyOf(words), meaning] as const).reverse(),
);
const WORDS = [...new Set(PHRASES.flatMap(([words]) => words))];
const STEMS = new Set(WORDS.map((word) => keyOf([word])));
const WEIGHTY = new Set(
  PHRASES.flatMap(([words, meaning]) => (Object.keys(meaning).length > 0 && !meaning.flag ? words : [])),
);

const sortedLetters = (word: string): string => [...word].sort().join('');

/**
 * "refesh" is "refresh". People seldom mistype the first letter, and many words differ by only that.
 * Two swapped letters are the likeliest slip, so "spwan" is "spawn" and not "span".
 */
export function mended(word: string): string {
  const typed = word.toLowerCase();
  if (IS_CODE.test(word) || STEMS.has(stem(typed))) return word;
  const near = (words: string[]): string[] =>
    words
      .filter((known) => known[0] === typed[0])
      .flatMap((known) => [known, `${known}s`])
      .filter((known) => slipsBetween(typed, known) === 1);
  const swapped = near(WORDS).find((known) => sortedLetters(known) === sortedLetters(typed));
  const others = near([...WEIGHTY]).filter((known) => typed.length > 6 || typed.length !== known.length);
  return swapped ?? (new Set(others.map(stem)).size === 1 ? others[0] : undefined) ?? word;
}

/** The longest phrase at the start of some words. */
export function phraseAt(words: string[]): [Meaning, length: number] | undefined {
  for (let length = words.length; length > 0; length--) {
    const some = words.slice(0, length);
    const meaning =
      LEXICON.get(keyOf(some)) ??
      LEXICON.get(
        keyOf(
          some.filter(
            (word, at) =>
              !JOINS.test(word) || OPENS.test(some[at - 1] ?? '') || at === 0 || at === length - 1,
          ),
        ),
      );
    if (meaning) return [meaning, length];
  }
  return undefined;
}
