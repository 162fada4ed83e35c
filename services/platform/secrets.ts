export const REDACTED = '[REDACTED]';

const SECRET_NAME =
  '(?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|private|secret|signing)[_-]?key)';
const ESCAPED_QUOTE = String.raw`\\{0,7}["']`;
const ASSIGNED = String.raw`${SECRET_NAME}(?:${ESCAPED_QUOTE})?[ \t]{0,8}[:=][ \t]{0,8}`;
/** The start of a word, or just after an escaped line break or tab of a JSON string. */
const WORD_START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;

const KEY_FORMATS = [
  String.raw`(?:sk|rk)[-_](?=[\w-]{0,64}\d)[\w-]{20,4096}`,
  String.raw`(?:gh[pousr]_|github_pat_|glpat-|npm_(?=[A-Za-z0-9]{36})|hf_(?=[A-Za-z0-9]{30})|AIza)[\w-]{20,4096}`,
  String.raw`(?:spak|sp_sso)_[\w.-]{19,4096}[\w-]`,
  String.raw`xox[abeprs]-[\w-]{10,4096}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
  String.raw`eyJ[\w-]{8,4096}\.[\w-]{8,16384}\.[\w-]{0,4096}`,
];

/**
 * Group 1 stays and the rest of a match goes. Every repeat is bounded, so time is linear in the text. No match takes a
 * quote or splits an escape, so JSON stays JSON.
 */
const PATTERNS = [
  // The body stops at a hyphen or quote, so a key that was cut off before its last line goes too.
  /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----)(?:[\w+/=:,.\s]|-(?!----)|\\{1,4}[nr/]){16,65536}/g,
  new RegExp(`(${WORD_START})(?:${KEY_FORMATS.join('|')})`, 'g'),
  /(Bearer[ \t]{1,8})(?=[\w.~+/-]{0,64}\d)[\w.~+/=-]{12,16384}/gi,
  /(Authorization(?:\\{0,7}["'])?[ \t]{0,8}[:=][ \t]{0,8}(?:\\{0,7}["'])?(?:Basic|Bearer|Token)[ \t]{1,8})[\w.~+/=-]{4,16384}/gi,
  /(:\/\/[^\s:/@"'\\]{0,256}:)(?!\[REDACTED\])[^\s/@"'\\]{1,256}(?=@)/g,
  new RegExp(
    String.raw`(${ASSIGNED}${ESCAPED_QUOTE})(?!\[REDACTED\]|\$\{|[\s,:\]}])[^"'\\\r\n]{4,4096}`,
    'gi',
  ),
  // Without quotes, code looks the same (`token = next()`), so only `NAME=value` and a value with a digit count.
  new RegExp(String.raw`(${SECRET_NAME}=)[\w+/.~@#!%*-]{4,4096}={0,2}(?![\w+/.~@#!%*(=-])`, 'gi'),
  new RegExp(
    String.raw`(${SECRET_NAME}[ \t]{0,8}[:=][ \t]{1,8})(?=[\w+/@#!%*-]{0,64}\d)[\w+/@#!%*=-]{8,4096}`,
    'gi',
  ),
];

/**
 * Replaces private keys, well-known API key formats, bearer tokens, passwords in URLs and values assigned to names such
 * as `password`. It goes by form, so a secret in plain prose stays. Redacting twice changes nothing more.
 */
export function redactSecrets(text: string): { text: string; hits: number } {
  let hits = 0;
  const hide = (_match: string, kept: string): string => {
    hits += 1;
    return kept + REDACTED;
  };
  const redacted = PATTERNS.reduce((rest, pattern) => rest.replace(pattern, hide), text);
  return { text: redacted, hits };
}
