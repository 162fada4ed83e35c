// The meanings that a word has only by its place in the question.
import { withCompounds } from './compounds.js';
import type { Token } from './meaning.js';

const OPENS_YES_OR_NO = /^(is|are|was|were|did|does|do|has|have|am)$/i;
const CONSUMES = /^(us(es|ed|ing)|(eat|hog|burn|chew|consum|tak|draw|suck|gobbl)\w*)( up)?$/i;

const isAResource = ({ entity, hint }: Token): boolean => ['cpu', 'counter'].includes(entity ?? hint ?? '');

const isBareBound = (token?: Token): boolean =>
  (token?.filter?.over ?? token?.filter?.under) !== undefined && !token?.unit && !token?.entity;

/** In "the Sync section" and "the slice named Sync", a word of the lexicon is a name. */
function namesASlice({ text, entity, hint, filter, ask, fn }: Token, at: number, clause: Token[]): boolean {
  if (ask ?? fn ?? filter?.thread ?? filter?.process) return false;
  const [label, after] = [clause[at - 2]?.text ?? '', clause[at + 1]?.text ?? ''];
  const isLabel = (word: string): boolean =>
    /^((trace )?section|slice|span|marker)s?$|^(区间|切片)$/i.test(word);
  if (isLabel(label) && /^(named|called)$/i.test(clause[at - 1]?.text ?? '')) return true;
  const isCapitalised = at > 0 && /^[A-Z][a-z]+$/.test(text);
  return (
    isLabel(after) &&
    (isCapitalised || (Boolean(entity ?? hint) && /section|marker/i.test(after) && /^\w+$/.test(text)))
  );
}

/** "All its threads" and "how much did its threads use" want one figure, unless they are ranked or taken one by one. */
function isPooled({ noun, text }: Token, at: number, clause: Token[], question: Token[]): boolean {
  const picks = question.some(
    ({ ask, fn, limit, text: word }) =>
      ['which', 'who', 'count'].includes(ask ?? '') ||
      ['max', 'min'].includes(fn ?? '') ||
      limit !== undefined ||
      /^(each|per|by|every|各|每|分别)$/i.test(word),
  );
  if (picks || (noun !== 'thread' && noun !== 'cpu') || clause[at - 1]?.unknown) return false;
  return (
    clause.slice(Math.max(0, at - 3), at).some((before) => /^(all|所有|全部)$/i.test(before.text)) ||
    clause[at + 1]?.fn === 'sum' ||
    (/^threads$/i.test(text) && question.some(({ ask }) => ask === 'amount'))
  );
}

function inPlace(token: Token, at: number, clause: Token[], question: Token[]): Token {
  const { text } = token;
  const next = clause[at + 1];
  if (namesASlice(token, at, clause)) return { text, unknown: 'code' };
  if (isPooled(token, at, clause, question)) return { text, hint: token.hint, flag: 'pooled' };
  // "The samples in this profile" are not those of a baseline profile.
  if (/^profile$/i.test(text) && clause.some(({ entity, hint }) => (entity ?? hint) === 'sample'))
    return { text };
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
  const clauses = given.map((clause) =>
    withCompounds(clause).map((token, at, all) => inPlace(token, at, all, given.flat())),
  );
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
