import { CodedError } from '../platform/errors.js';
import { REDACTED, redactSecrets } from '../platform/secrets.js';

/** Direction overrides and tag characters, with which a text says other than what its reader sees. */
const HIDDEN = /[\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/u;
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Cs}\u200B\u2060\uFEFF]/gu;

const PATTERNS = {
  url: /\b[a-z][a-z\d+.-]{0,30}:\/\/\S+/gi,
  email: /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+/g,
  path: /(?<![\w/])(?:(?:~|(?:\/[\w.@~-]+))\/|[a-z]:[\\/]|\\\\)[^\s"'`)]+/gi,
  ip_address: /\b\d{1,3}(?:\.\d{1,3}){3}\b/g,
  id: /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
};

const anyOf = (names: string[]): string =>
  names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|');

/** Makes the texts of one draft fit to publish, and notes the kinds of thing that it took out. */
export function createRedactor(packages: string[]): { redact: (text: string) => string; kinds: Set<string> } {
  const kinds = new Set<string>();
  const patterns = Object.entries({
    ...PATTERNS,
    ...(packages.length > 0 && {
      package_name: new RegExp(String.raw`\b(?:${anyOf(packages)})\b[\w.:/$]*(?<![.:])`, 'gi'),
    }),
  });

  function redact(given: string): string {
    if (HIDDEN.test(given))
      throw new CodedError(
        'unsafe_content',
        'An answer or the review has invisible characters that hide or reorder text. Retype the answer, or ask for a new review.',
      );
    const { text, hits } = redactSecrets(given.replaceAll(UNPRINTABLE, ''));
    if (hits > 0) kinds.add('secret');
    const hide = (rest: string, [kind, pattern]: [string, RegExp]): string =>
      rest.replaceAll(pattern, () => {
        kinds.add(kind);
        return REDACTED;
      });
    return patterns.reduce(hide, text).trim();
  }
  return { redact, kinds };
}

/** In a fenced block nothing is markup, a link or a mention. The fence is longer than any that the text holds. */
export function fenced(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}
