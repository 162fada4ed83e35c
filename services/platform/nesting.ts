/** Whether parsed JSON is nested more than `levels` deep. It looks no deeper than that, so any input is safe. */
export function isNestedBeyond(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return levels === 0 || parts.some((part) => isNestedBeyond(part, levels - 1));
}

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

/**
 * Counts the values of a JSON text as its bytes pass, and returns the total so far. What parsing costs goes by that
 * number: a few megabytes of empty lists take seconds, and hundreds of megabytes.
 */
export function valueCounter(): (bytes: Uint8Array) => number {
  let [count, isInString, isEscaped] = [0, false, false];
  return (bytes) => {
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInString = !isInString;
      else if (isInString) isEscaped = byte === BACKSLASH;
      else if (byte === COMMA || byte === BRACKET || byte === BRACE) count++;
    }
    return count;
  };
}
