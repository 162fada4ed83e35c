/** English phrases with their Chinese. One with no Chinese is a name, and stays. */
export type Phrases = Record<string, string | null>;

/** A sentence or a part of one, with no full stop. */
export interface Phrase {
  /** What stands before, between and after its values. */
  parts: string[];
  /** The number of each value. */
  values: string[];
  chinese: string;
  /** Many sentences have its few words. */
  isGeneral: boolean;
}

/** `{0}` stands for a value. The Chinese writes `{#0}` where that can only be a number. */
const VALUE = /\{#?(\d)\}/;
const MIN_SPECIFIC_WORDS = 3;
/** A full stop inside quotes belongs to a name. */
const SENTENCE = /(?:"[^"]*"|[^])*?(?:\.(?= |$|\{\d\}$)|$)/g;
const HAN = { last: /\p{sc=Han}$/u, first: /^\p{sc=Han}/u };
const PUNCTUATION = { last: /[，。：；、（）]$/, first: /^[，。：；、（）]/ };

export const sentencesOf = (english: string): string[] =>
  (english.match(SENTENCE) ?? []).map((sentence) => sentence.trim()).filter(Boolean);

export const withoutStop = (sentence: string): string => sentence.replace(/\.$/, '');

/** It goes on from what stands before it, as "，位于…" does. */
export const isSequel = (chinese: string): boolean => PUNCTUATION.first.test(chinese);

/** A space stands between Chinese and a name or number, and nowhere else in Chinese. */
export const joined = (pieces: string[]): string =>
  pieces
    .reduce((text, piece) => {
      const [left, right] = [text.trimEnd(), piece.trimStart()];
      if (!left || !right) return text + piece;
      const chineseSides = Number(HAN.last.test(left)) + Number(HAN.first.test(right));
      if (chineseSides === 2 || PUNCTUATION.last.test(left) || isSequel(right)) return left + right;
      return chineseSides === 1 ? `${left} ${right}` : text + piece;
    }, '')
    .trim();

export const filled = ({ chinese, values }: Phrase, texts: string[]): string =>
  joined(
    chinese.split(VALUE).map((piece, at) => (at % 2 === 0 ? piece : (texts[values.indexOf(piece)] ?? ''))),
  );

/** An entry's sentences, each with its Chinese. They are of no use unless they pair off. */
export function phrasesOf(english: string, chinese: string | null): Phrase[] {
  const says = (text: string): boolean => !/^(?:\{\d\})?$/.test(text);
  const ours = sentencesOf(english).map(withoutStop).filter(says);
  const theirs = chinese?.split('。').filter(says) ?? [];
  if (ours.length !== theirs.length) return [];
  return ours.map((sentence, index) => ({
    parts: sentence.split(VALUE).filter((_piece, at) => at % 2 === 0),
    values: sentence.split(VALUE).filter((_piece, at) => at % 2 === 1),
    chinese: theirs[index] ?? '',
    isGeneral: (sentence.match(/[a-z]{2,}/gi) ?? []).length < MIN_SPECIFIC_WORDS,
  }));
}
