import { placeOf, rollingHash } from './rolling-hash.js';
import { PASSAGE_LENGTH } from './windows.js';

const GRAM_LENGTH = 16;
/** Every passage holds exactly one gram that starts at a multiple of this. */
const STRIDE = PASSAGE_LENGTH - GRAM_LENGTH + 1;
const WORDS_PER_GRAM = 4;
const MAX_WORDS = 4 << 20;

const [everyGram, sampledGrams] = [rollingHash(GRAM_LENGTH), rollingHash(GRAM_LENGTH, STRIDE)];

/** Up to five bits of a word. A shift counts modulo 32. */
const maskOf = (hash: number): number =>
  (1 << (hash >>> 27)) |
  (1 << (hash >>> 22)) |
  (1 << (hash >>> 17)) |
  (1 << (hash >>> 12)) |
  (1 << (hash >>> 7));

function put(filter: Int32Array, a: number, b: number): void {
  const word = placeOf(a, filter.length);
  filter[word] = (filter[word] ?? 0) | maskOf(b);
}

const has = (filter: Int32Array, a: number, b: number): boolean =>
  (~(filter[placeOf(a, filter.length)] ?? 0) & maskOf(b)) === 0;

/**
 * Narrows the search for quotations, with a Bloom filter of one gram in 17 of the excluded text. It lets every shared
 * passage through. The fuller it is, the more else it lets through too.
 */
export class Sieve {
  readonly #added: Int32Array;
  readonly #met: Int32Array;

  constructor(expectedLength: number) {
    const words = Math.min(MAX_WORDS, Math.ceil(expectedLength / STRIDE) * WORDS_PER_GRAM + 1);
    [this.#added, this.#met] = [new Int32Array(words), new Int32Array(words)];
  }

  add(excluded: string): void {
    sampledGrams(excluded, (_start, a, b) => put(this.#added, a, b));
  }

  /** Whether a text of the archive may quote what was added. Remembers which grams it has. */
  meet(kept: string): boolean {
    let mayQuote = false;
    everyGram(kept, (_start, a, b) => {
      if (!has(this.#added, a, b)) return;
      put(this.#met, a, b);
      mayQuote = true;
    });
    return mayQuote;
  }

  /** The parts of an added text that hold every passage which a met text may quote. */
  suspectParts(excluded: string): string[] {
    const spans: { start: number; end: number }[] = [];
    sampledGrams(excluded, (gram, a, b) => {
      if (!has(this.#met, a, b)) return;
      const [start, end, last] = [Math.max(0, gram - STRIDE + 1), gram + PASSAGE_LENGTH, spans.at(-1)];
      if (last && start <= last.end) last.end = end;
      else spans.push({ start, end });
    });
    return spans.map(({ start, end }) => excluded.slice(start, end));
  }
}
