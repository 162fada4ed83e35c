import { placeOf, rollingHash } from './rolling-hash.js';

export const PASSAGE_LENGTH = 32;

/** Eight bytes each. */
const MAX_SLOTS = 12 << 20;
const MAX_LOAD = 0.75;
const OWNER_BITS = 20;
const OWNER_MASK = 2 ** OWNER_BITS - 1;

const everyPassage = rollingHash(PASSAGE_LENGTH);

/**
 * Every stretch of 32 characters of some texts, as rolling hashes, with the first text that had it. It misses none. A
 * slot keeps 44 bits of hash besides its position, so a false match takes some 10^12 characters.
 */
export class Windows {
  readonly capacity: number;
  size = 0;
  readonly #slots: number;
  readonly #table: Int32Array;

  constructor(expected: number) {
    this.#slots = Math.min(MAX_SLOTS, Math.ceil(expected / MAX_LOAD) + 1024);
    this.capacity = Math.floor(this.#slots * MAX_LOAD);
    this.#table = new Int32Array(2 * this.#slots);
  }

  /** The text must fit in what is left of the capacity. `owner` is under 2^20 − 1. */
  add(text: string, owner: number): void {
    this.#walk(text, (_start, at, a, b) => {
      if (this.#table[at] !== 0) return;
      this.#table[at] = (a << OWNER_BITS) | (owner + 1);
      this.#table[at + 1] = b;
      this.size++;
    });
  }

  /** Calls back, in order, with the start and the owner of each known stretch of the text. */
  find(text: string, found: (start: number, owner: number) => void): void {
    this.#walk(text, (start, at) => {
      const slot = this.#table[at] ?? 0;
      if (slot !== 0) found(start, (slot & OWNER_MASK) - 1);
    });
  }

  clear(): void {
    this.#table.fill(0);
    this.size = 0;
  }

  /** Visits each stretch with the slot that holds it, or the empty one that would. */
  #walk(text: string, visit: (start: number, at: number, a: number, b: number) => void): void {
    const table = this.#table;
    everyPassage(text, (start, a, b) => {
      let at = 2 * placeOf(a, this.#slots);
      while (table[at] !== 0 && (table[at + 1] !== b || ((table[at] ?? 0) & ~OWNER_MASK) !== a << OWNER_BITS))
        at = at + 2 === table.length ? 0 : at + 2;
      visit(start, at, a, b);
    });
  }
}
