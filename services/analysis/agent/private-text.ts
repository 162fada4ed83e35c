const WITHHELD = '[withheld]';
/** This many words in a row are a quotation. */
const WORDS_IN_A_QUOTATION = 5;
const MIN_NAME_LENGTH = 6;

/** Chinese has no spaces, so each of its characters is a word. */
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}_-])+/gu;
/** What no dictionary has: digits, underscores, hyphens, inner capitals, or great length. */
const COINED = /[\d_-]|.\p{Lu}|.{16}/u;

/** Source and wiki text that a model has seen. It may repeat some, and none of that may be stored. */
export class PrivateText {
  readonly #names = new Set<string>();
  readonly #quotations = new Set<string>();

  /** `isPublic` spares a name that the trace or a file's path shows anyway. */
  constructor(readonly isPublic: (name: string) => boolean) {}

  add(text: string): void {
    const words = text.match(WORD) ?? [];
    for (const [index, word] of words.entries()) {
      if (word.length >= MIN_NAME_LENGTH && COINED.test(word)) this.#names.add(word.toLowerCase());
      this.#quotations.add(
        words
          .slice(index, index + WORDS_IN_A_QUOTATION)
          .join(' ')
          .toLowerCase(),
      );
    }
  }

  withhold(text: string): string {
    if (this.#quotations.size === 0) return text;
    const found = [...text.matchAll(WORD)];
    const words = found.map(([word]) => word.toLowerCase());
    let result = '';
    let copied = 0;
    let hiddenUpTo = -1;
    let wasHidden = false;
    for (const [index, { 0: word, index: start }] of found.entries()) {
      const run = words.slice(index, index + WORDS_IN_A_QUOTATION);
      if (run.length === WORDS_IN_A_QUOTATION && this.#quotations.has(run.join(' '))) {
        const last = found[index + WORDS_IN_A_QUOTATION - 1];
        if (last && !this.isPublic(text.slice(start, last.index + last[0].length)))
          hiddenUpTo = index + WORDS_IN_A_QUOTATION - 1;
      }
      const isHidden = index <= hiddenUpTo || (this.#names.has(word.toLowerCase()) && !this.isPublic(word));
      if (isHidden && !wasHidden) result += text.slice(copied, start) + WITHHELD;
      if (isHidden) copied = start + word.length;
      wasHidden = isHidden;
    }
    return result + text.slice(copied);
  }
}
