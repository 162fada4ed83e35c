// Skills that look at one event say much the same of it. An answer says each thing once.

const FACT = /"[^"]*"|\d+(?:\.\d+)?/g;
const WORD = /\p{L}{4,}/gu;
/** A full stop inside quotes belongs to a slice's name. */
const SENTENCE = /(?:"[^"]*"|[^])+?(?:\.(?= |$)|$)/g;

/** A figure is the same at any rounding. */
const factsOf = (text: string): string[] =>
  (text.match(FACT) ?? []).map((fact) => (fact.startsWith('"') ? fact : String(Math.round(Number(fact)))));
const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
const sentencesOf = (text: string): string[] =>
  (text.match(SENTENCE) ?? []).map((sentence) => sentence.trim());

/** What an answer has said so far. */
export class Said {
  readonly #sentences = new Set<string>();
  readonly #terms = new Set<string>();

  /** Notes a text, and gives it without the sentences that have stood before, word for word. Figures stay with their subject. */
  add(text: string): string {
    if (this.#sentences.has(text)) return '';
    const sentences = sentencesOf(text);
    const fresh = sentences.filter((sentence) => /\d/.test(sentence) || !this.#sentences.has(sentence));
    for (const sentence of [text, ...sentences]) this.#sentences.add(sentence);
    for (const term of [...factsOf(text), ...wordsOf(text)]) this.#terms.add(term);
    return fresh.join(' ');
  }

  /** Whether it has a new figure or name, or is mostly in new words. */
  isNews(text: string): boolean {
    const isNew = (term: string): boolean => !this.#terms.has(term);
    const words = wordsOf(text);
    return factsOf(text).some(isNew) || words.filter(isNew).length > words.length / 2;
  }

  newsIn(text: string): string {
    return sentencesOf(text)
      .filter((sentence) => this.isNews(sentence))
      .join(' ');
  }
}
