export const PASSAGE_LENGTH = 32;

/** Eight bytes each. */
const MAX_SLOTS = 12 << 20;
const MAX_LOAD = 0.75;
const OWNER_BITS = 20;
const OWNER_MASK = 2 ** OWNER_BITS - 1;
const [BASE_A, BASE_B] = [0x01000193, 0x5bd1e995];

const leavingFactor = (base: number): number =>
  Array.from({ length: PASSAGE_LENGTH }).reduce<number>((power) => Math.imul(power, base), 1);
const [LEAVING_A, LEAVING_B] = [leavingFactor(BASE_A), leavingFactor(BASE_B)];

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
    const scale = this.#slots / 2 ** 32;
    for (let index = 0, a = 0, b = 0; index < text.length; index++) {
      const entering = text.charCodeAt(index);
      const leaving = index < PASSAGE_LENGTH ? 0 : text.charCodeAt(index - PASSAGE_LENGTH);
      a = (Math.imul(a, BASE_A) + entering - Math.imul(leaving, LEAVING_A)) | 0;
      b = (Math.imul(b, BASE_B) + entering - Math.imul(leaving, LEAVING_B)) | 0;
      if (index < PASSAGE_LENGTH - 1) continue;
      let at = 2 * Math.floor((Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) >>> 0) * scale);
      while (table[at] !== 0 && (table[at + 1] !== b || ((table[at] ?? 0) & ~OWNER_MASK) !== a << OWNER_BITS))
        at = at + 2 === table.length ? 0 : at + 2;
      visit(index - PASSAGE_LENGTH + 1, at, a, b);
    }
  }
}
