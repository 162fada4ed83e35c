// The meanings that a word has only by its place in the question.
import type { Token } from './meaning.js';

const OPENS_YES_OR_NO = /^(is|are|was|were|did|does|do|has|have|am)$/i;
const CONSUMES = /^(us(es|ed|ing)|(eat|hog|burn|chew|consum|tak|draw|suck|gobbl)\w*)( up)?$/i;

const isAResource = ({ entity, hint }: Token): boolean => ['cpu', 'counter'].includes(entity ?? hint ?? '');

const isBareBound = (token?: Token): boolean =>
  (token?.filter?.over ?? token?.filter?.under) !== undefined && !token?.unit && !token?.entity;

function inPlace(token: Token, at: number, clause: Token[]): Token {
  const { text } = token;
  const next = clause[at + 1];
  // In "Thread objects" and "Activity instances", the first word is a class.
  if (next?.entity === 'heap' && /^activity$|^[A-Z][a-z]+$/.test(text) && !token.ask && !token.fn)
    return { text, unknown: 'code' };
  // "More than 10 frames" bounds their number, and not each one's time.
  if (isBareBound(token) && next && (next.entity ?? next.noun ?? /^times$/i.test(next.text)))
    return { ...token, unit: 'count' };
  // "Over 2 vsyncs" is not over 2 ms.
  if (isBareBound(token) && next?.unknown) return { ...token, unit: next.text };
  if (/^times$/i.test(text) && isBareBound(clause[at - 1])) return { text };
  // "Is StrictMode on?" does not ask whether there is such a slice.
  if (!next && /^(on|off)$/i.test(text) && OPENS_YES_OR_NO.test(clause[0]?.text ?? ''))
    return { text, flag: 'relates' };
  if (/^(eat(s|ing)?|ate)$/i.test(text) && clause.some(isAResource)) return { text };
  // A counter that drops below a bound drops no frame.
  if (/^drop/i.test(text) && (next?.filter?.under !== undefined || next?.flag === 'towards')) return { text };
  // "Waited the longest for a CPU" is the phrase "wait for CPU", pulled apart.
  const isForACpu = (one: Token, index: number): boolean =>
    index > at && /^(cpu|core)s?$/i.test(one.text) && /^for$/i.test(clause[index - 1]?.text ?? '');
  if (token.filter?.kind === 'blocked' && clause.some(isForACpu))
    return { text, entity: 'state', filter: { kind: 'runnable' } };
  // "What is chewing CPU" asks who does.
  const verb = next?.text.toLowerCase() === 'is' ? clause[at + 2] : next;

  if (/^what$/i.test(text) && verb && CONSUMES.test(verb.text) && clause.some(isAResource))
    return { text, ask: 'who' };
  // In "how long did the GC last" it is a verb.
  if (
    /^last(s|ed)?$/i.test(text) &&
    (!next || /^(for|in|on)$/i.test(next.text)) &&
    clause.some(({ unit }) => unit === 'ms')
  )
    return { text, flag: 'time' };
  return token;
}

/** Joins a question's clauses. */
export function inContext(given: Token[][]): Token[] {
  const clauses = given.map((clause) => clause.map(inPlace));
  for (const clause of clauses) {
    // "Ok so did it GC" opens as "did it GC" does, and "how many, did you say" does not.
    const at = clause.findIndex(({ text }) => !/^(ok|okay|so|and|but|hey|hmm|also|btw)$/i.test(text));
    const text = clause[at]?.text ?? '';
    for (const [index, token] of clause.slice(0, Math.max(0, at)).entries())
      clause[index] = {
        text: token.text,
        ...(/^and$/i.test(token.text) && clause === clauses[0] && { flag: 'continues' }),
      };
    if (OPENS_YES_OR_NO.test(text) && (clause === clauses[0] || !clauses.flat().some(({ ask }) => ask)))
      clause[at] = { text, ask: 'whether' };
  }
  const asking = clauses.filter((clause) => clause.some(({ ask }) => ask));
  const telling = clauses.filter((clause) => clause.some(({ entity, hint, fn }) => entity ?? hint ?? fn));
  const main = asking.length > 0 ? asking : telling.length > 0 ? telling : clauses;
  return clauses.flatMap((clause) =>
    clause.map((token) => (token.unknown && !main.includes(clause) ? { ...token, isAside: true } : token)),
  );
}
