const WITHHELD = '[withheld]';
/** This many words in a row are a quotation. */
const WORDS_IN_A_QUOTATION = 5;
const MIN_NAME_LENGTH = 6;
const MIN_LITERAL_LENGTH = 8;

const LETTERS = String.raw`(?:(?!\p{sc=Han})[\p{L}\p{N}])+`;
/** Chinese has no spaces, so each of its characters is a word. */
const WORD = new RegExp(String.raw`\p{sc=Han}|${LETTERS}(?:[_-]+${LETTERS})*`, 'gu');
/** What no dictionary has: digits, underscores, hyphens, inner capitals, or great length. A round number is anybody's. */
const COINED = /^(?!\d0+$)(?:.*[\d_-]|.+\p{Lu}|.{16})/u;
const LITERAL = /"(?:[^"\\\n]|\\.)*"|(?<![\p{L}\p{N}])'[^'\n]*'/gu;

/** An escaped line break, in code or in JSON, parts two words as a real one does. */
const wordsOf = (text: string): RegExpExecArray[] => [...text.replaceAll(/\\[nrt]/g, '  ').matchAll(WORD)];
const phraseOf = (words: RegExpExecArray[]): string => words.map(([word]) => word.toLowerCase()).join(' ');
const endOf = (word: RegExpExecArray): number => word.index + word[0].length;

/** Source and wiki text that a model has seen. It may repeat some, and none of that may be stored. */
export class PrivateText {
  /** As written, by their lower case. */
  readonly #names = new Map<string, string>();
  /** Every run of five words, and the string literals that are shorter. */
  readonly #phrases = new Set<string>();

  /** `isPublic` spares what the trace, a file's path or a Skill shows anyway. */
  constructor(readonly isPublic: (text: string) => boolean) {}

  add(text: string): void {
    const words = wordsOf(text);
    for (const [index, [word]] of words.entries()) {
      for (const name of [word, ...word.split('-')])
        if (name.length >= MIN_NAME_LENGTH && COINED.test(name)) this.#names.set(name.toLowerCase(), name);
      const run = words.slice(index, index + WORDS_IN_A_QUOTATION);
      if (run.length === WORDS_IN_A_QUOTATION) this.#phrases.add(phraseOf(run));
    }
    for (const [literal] of text.matchAll(LITERAL)) {
      const phrase = phraseOf(wordsOf(literal));
      if (phrase.length >= MIN_LITERAL_LENGTH) this.#phrases.add(phrase);
    }
  }

  withhold(text: string): string {
    if (this.#names.size + this.#phrases.size === 0) return text;
    const words = wordsOf(text);
    const isHidden = this.#hiddenAmong(words, text);
    let result = '';
    let copied = 0;
    for (const [index, word] of words.entries()) {
      if (!isHidden[index]) continue;
      if (!isHidden[index - 1]) result += text.slice(copied, word.index) + WITHHELD;
      copied = endOf(word);
    }
    return result + text.slice(copied);
  }

  #hiddenAmong(words: RegExpExecArray[], text: string): boolean[] {
    const lowerText = text.toLowerCase();
    const names = [...this.#names].filter(
      ([lower, name]) => lowerText.includes(lower) && !this.isPublic(name),
    );
    // A name counts inside a longer word too, as in `loadKey-based`.
    const isHidden = words.map(
      ([word]) => names.some(([lower]) => word.toLowerCase().includes(lower)) && !this.isPublic(word),
    );
    for (const [start, first] of words.entries()) {
      for (const [more, last] of words.slice(start, start + WORDS_IN_A_QUOTATION).entries()) {
        const end = start + more + 1;
        if (
          this.#phrases.has(phraseOf(words.slice(start, end))) &&
          !this.isPublic(text.slice(first.index, endOf(last)))
        )
          isHidden.fill(true, start, end);
      }
    }
    return isHidden;
  }
}
