// Words that mean something else together than each does alone.
import type { Token } from './meaning.js';

const PRIMITIVE = /^(byte|char|short|int|long|float|double|boolean)$/i;
/** The device's counters for what is left of a resource, by the word that says so. */
const WHAT_IS_LEFT: Record<string, Record<string, string>> = {
  'mem.rss': { available: 'MemAvailable', free: 'MemFree', unused: 'MemFree' },
  'mem.swap': { available: 'SwapFree', free: 'SwapFree', unused: 'SwapFree' },
};

const says = (token: Token | undefined, words: RegExp): boolean => words.test(token?.text ?? '');
const isOfTheLog = (token?: Token): boolean => (token?.entity ?? token?.hint) === 'log';

/** "How much memory did the phone have available" is "available memory", pulled apart. */
function withWhatIsLeft(clause: Token[]): Token[] {
  const resource = clause.find(({ name = '' }) => Object.hasOwn(WHAT_IS_LEFT, name));
  const counters = new Map(Object.entries(WHAT_IS_LEFT[resource?.name ?? ''] ?? {}));
  // In "how much memory did it free" the word is a verb.
  const isState = clause.some((token) =>
    says(token, /^(is|was|are|were|ha[sd]|have|left|stay\w*|remain\w*)$/i),
  );
  const word = clause.find(
    ({ text }) => counters.has(text.toLowerCase()) && (isState || !/^free$/i.test(text)),
  );
  const name = counters.get(word?.text.toLowerCase() ?? '');
  if (!name) return clause;
  return clause.flatMap((token): Token[] =>
    token === word ? [] : [token === resource ? { text: token.text, entity: 'counter', name } : token],
  );
}

/** "byte[]", "byte[] arrays" and "byte arrays" are the instances of one class. */
function withArrays(clause: Token[]): Token[] {
  const isArray = (token?: Token): boolean => says(token, /^(arrays?|数组)$/i);
  return clause.flatMap((token, at): Token[] => {
    const { text } = token;
    const isElement = PRIMITIVE.test(text) || /^[A-Z][a-z]\w+$/.test(text);
    if (isArray(token)) return [{ text, entity: 'heap' }];
    // Here "how many byte" asks for no size.
    if (/^how many byte$/i.test(text) && isArray(clause[at + 1]))
      return [
        { text: 'how many', ask: 'count', unit: 'count' },
        { text: 'byte[]', unknown: 'code' },
      ];
    if (isElement && !token.ask && !token.fn && isArray(clause[at + 1]))
      return [{ text: `${text}[]`, unknown: 'code' }];
    return [token];
  });
}

/** In "any slow dispatch messages", "slow" is a word to look for. In "any bad messages" it asks for a verdict. */
function withLoggedText(clause: Token[]): Token[] {
  const at = clause.findIndex(
    ({ flag }, index) =>
      flag === 'judges' &&
      says(clause[index], /^(slow|bad|too)$/i) &&
      says(clause[index + 1], /^[a-z]{4,}$/i) &&
      !isOfTheLog(clause[index + 1]) &&
      isOfTheLog(clause[index + 2]),
  );
  if (at < 0) return clause;
  const text = `${clause[at]?.text} ${clause[at + 1]?.text}`;
  return clause.toSpliced(at, 2, { text, name: text, hint: 'log' });
}

export const withCompounds = (clause: Token[]): Token[] => withLoggedText(withArrays(withWhatIsLeft(clause)));

/** "Launch animation" is neither the launch nor any animation during it. These are such pairs that no name spells. */
export function unresolvedCompounds(tokens: Token[]): string[] {
  return tokens.flatMap(({ entity, text }, at) => {
    const head = tokens[at + 1];
    const isLoose = head && !head.isAside && (head.unknown === 'word' || head.isGuess) && !head.filter;
    const isATime = says(tokens[at - 1], /^(during|in|at|on|在)$/i);
    if (entity !== 'launch' || !isLoose || says(head, /(ly|ed)$/) || isATime) return [];
    return [text, head.text].join(/^\w/.test(text) ? ' ' : '');
  });
}
