/** Text is always quoted. An enum's value, which is not, is a symbol. */
type Value = string | number | boolean | symbol | Fields;

/** A protobuf message. A list is a repeated field. */
export interface Fields {
  [name: string]: Value | Value[] | undefined;
}

export const constant = (name: string): symbol => Symbol.for(name);

const isMessage = (value: Fields[string]): value is Fields =>
  typeof value === 'object' && !Array.isArray(value);

/** Older devices know few escapes, so control characters and broken surrogates become spaces. */
const quoted = (text: string): string =>
  `"${text.replaceAll(/[\p{Cc}\p{Cs}]/gu, ' ').replaceAll(/["\\]/g, '\\$&')}"`;

function linesOf(name: string, value: Value): string[] {
  if (isMessage(value)) return [`${name} {`, ...messageLines(value).map((line) => `  ${line}`), '}'];
  if (typeof value === 'symbol') return [`${name}: ${value.description}`];
  return [`${name}: ${typeof value === 'string' ? quoted(value) : value}`];
}

const messageLines = (fields: Fields): string[] =>
  Object.entries(fields).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => linesOf(name, value)),
  );

export const toTextproto = (fields: Fields): string => `${messageLines(fields).join('\n')}\n`;

/** As protobuf merges messages: lists are joined, and a later scalar wins. */
export function merged(first: Fields, second: Fields): Fields {
  const result = { ...first };
  for (const [name, value] of Object.entries(second)) {
    const earlier = result[name];
    if (Array.isArray(earlier) && Array.isArray(value)) result[name] = [...new Set([...earlier, ...value])];
    else result[name] = isMessage(earlier) && isMessage(value) ? merged(earlier, value) : value;
  }
  return result;
}
