import { randomInt } from 'node:crypto';

/** Whether parsed JSON is nested more than `levels` deep. It looks no deeper than that, so any input is safe. */
export function isNestedBeyond(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return levels === 0 || parts.some((part) => isNestedBeyond(part, levels - 1));
}

const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE] = Buffer.from('"\\,:[{');

/**
 * Counts the values of a JSON text and its distinct field names as its bytes pass, and returns the totals so far. What
 * parsing costs goes by these: a few megabytes of empty lists take seconds, and hundreds of megabytes.
 */
export function valueCounter(): (bytes: Uint8Array) => { values: number; names: number } {
  const names = new Set<number>();
  const multiplier = 2 * randomInt(2 ** 29) + 1;
  let [values, hash, isInString, isEscaped] = [0, 0, false, false];
  return (bytes) => {
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] ?? 0;
      if (isInString) {
        hash = (Math.imul(hash, multiplier) + byte) | 0;
        isInString = isEscaped || byte !== QUOTE;
        isEscaped = !isEscaped && byte === BACKSLASH;
      } else if (byte === QUOTE) [isInString, hash] = [true, 1];
      else if (byte === COLON) names.add(hash);
      else if (byte === COMMA || byte === BRACKET || byte === BRACE) values++;
    }
    return { values, names: names.size };
  };
}

export const MAX_LOG_NESTING = 256;

/** Logs hold a tool's arguments and results as JSON text, or as any other. */
export function parsedOrText(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[{[]/.test(value)) return value;
  try {
    const parsed: unknown = JSON.parse(value);
    return isNestedBeyond(parsed, MAX_LOG_NESTING) ? value : parsed;
  } catch {
    return value;
  }
}
