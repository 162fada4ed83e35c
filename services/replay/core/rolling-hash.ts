const [BASE_A, BASE_B] = [0x01000193, 0x5bd1e995];

/** Two hashes of 32 bits each. */
type Visit = (start: number, a: number, b: number) => void;

/** Makes a function that visits every `stride`th stretch of `length` characters of a text, with its hashes. */
export function rollingHash(length: number, stride = 1): (text: string, visit: Visit) => void {
  const leavingFactor = (base: number): number =>
    Array.from({ length }).reduce<number>((power) => Math.imul(power, base), 1);
  const [leavingA, leavingB] = [leavingFactor(BASE_A), leavingFactor(BASE_B)];
  return (text, visit) => {
    for (let index = 0, due = length - 1, a = 0, b = 0; index < text.length; index++) {
      const entering = text.charCodeAt(index);
      const leaving = index < length ? 0 : text.charCodeAt(index - length);
      a = (Math.imul(a, BASE_A) + entering - Math.imul(leaving, leavingA)) | 0;
      b = (Math.imul(b, BASE_B) + entering - Math.imul(leaving, leavingB)) | 0;
      if (index < due) continue;
      due += stride;
      visit(index - length + 1, a, b);
    }
  };
}

/** Spreads a hash evenly over a table. */
export const placeOf = (hash: number, slots: number): number =>
  Math.floor(((Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0) * slots) / 2 ** 32);
