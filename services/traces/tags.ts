// A trace's tags, such as version=4.2, by which it is found and grouped.
import type { Tags } from '../../schemas/generated/common.js';
import { CodedError } from '../platform/errors.js';

export const MAX_TAGS = 32;
const MAX_VALUE_LENGTH = 500;
const KEY = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,63}$/u;
const NOT_OF_A_LINE = /[\p{Cc}\p{Cs}]/gu;

const invalid = (message: string): CodedError => new CodedError('invalid_tag', message);
const quoted = (text: string): string => JSON.stringify(text.slice(0, 100));
/** Text that looks the same is the same tag, however it was typed. */
const tidy = (text: string): string => text.trim().normalize();

export const inKeyOrder = (tags: Tags): Tags =>
  Object.fromEntries(Object.entries(tags).sort(([a], [b]) => (a < b ? -1 : 1)));

function checked(pairs: [string, string][]): Tags {
  const tags = new Map<string, string>();
  for (const [key, value] of pairs.map(([key, value]) => [tidy(key), tidy(value)] as const)) {
    if (!KEY.test(key))
      throw invalid(
        `${quoted(key)} cannot be a tag's key. Use up to 64 letters, digits, "_", "." and "-", with a letter or digit first.`,
      );
    if (!value || [...value].length > MAX_VALUE_LENGTH || value.search(NOT_OF_A_LINE) >= 0)
      throw invalid(
        `The tag ${quoted(key)} needs a value of one line, with 1 to ${MAX_VALUE_LENGTH} characters.`,
      );
    if ((tags.get(key) ?? value) !== value)
      throw invalid(`The tag ${quoted(key)} is given two values, and a trace has only one for each key.`);
    if (tags.set(key, value).size > MAX_TAGS) throw invalid(`A trace may have ${MAX_TAGS} tags.`);
  }
  return Object.fromEntries(tags);
}

export const checkTags = (tags: Tags): Tags => checked(Object.entries(tags));

/** Reads texts of the form KEY=VALUE. The value may hold further equals signs. */
export const parseTags = (texts: string | string[] = []): Tags =>
  checked(
    [texts].flat().map((text) => {
      const at = text.indexOf('=');
      if (at < 0) throw invalid(`Write the tag ${quoted(text)} as KEY=VALUE, as in version=4.2.`);
      return [text.slice(0, at), text.slice(at + 1)];
    }),
  );

/** A null removes its key, and the keys that are not named stay. */
export function changeTags(tags: Tags, changes: Record<string, string | null>): Tags {
  const named = new Set(Object.keys(changes).map(tidy));
  return checked([
    ...Object.entries(tags).filter(([key]) => !named.has(key)),
    ...Object.entries(changes).filter((pair): pair is [string, string] => pair[1] !== null),
  ]);
}

/** For values that come from a file: each is cut to fit, so that none costs the upload. */
export const fittedTags = (values: Record<string, string | undefined>): Tags =>
  Object.fromEntries(
    Object.entries(values)
      .map(([key, value = '']) => {
        const line = tidy(value.replaceAll(NOT_OF_A_LINE, ''));
        return [key, [...line].slice(0, MAX_VALUE_LENGTH).join('').trim()] as const;
      })
      .filter(([, value]) => value),
  );
