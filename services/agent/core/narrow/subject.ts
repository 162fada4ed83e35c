// Which entity a question's words are about.
import { distinct } from '../../../platform/collections.js';
import type { EntityName } from '../measure/index.js';
import { isFlagged, slotOf, type Token } from './meaning.js';

/** The entities whose words only describe another: "the CPU's frequency", "blocked on a lock". */
const ABSORBS: Partial<Record<EntityName, EntityName[]>> = {
  device: ['cpu', 'frame', 'counter'],
  power: ['cpu', 'counter'],
  counter: ['cpu'],
  heap: ['counter'],
  sample: ['cpu'],
  state: ['cpu'],
  self_time: ['slice'],
  lock: ['state'],
  binder: ['state'],
};

function hinted(tokens: Token[]): EntityName | undefined {
  const hints = distinct(tokens.map(({ hint }) => hint));
  const named = tokens.find(({ name, hint, isGuess }) => name && hint && !isGuess)?.hint;
  const isAboutTasks = tokens.some(({ ask }) => ask === 'count');
  const task = tokens.find(
    ({ noun }, at) =>
      (noun === 'thread' || noun === 'process') && tokens[at - 1]?.filter?.[noun] === undefined,
  )?.noun as EntityName | undefined;
  // "Main was asleep in onResume" is about the state, and "onResume ran" about the slice.
  if (named === 'slice' && tokens.some(({ filter }) => filter?.core ?? filter?.kind === 'blocked'))
    return hints.find((hint) => hint !== named);
  // The memory that a class takes is in the heap dump.
  if (named === 'counter' && tokens.some(({ hint, isBound, noun }) => hint === 'heap' && (isBound ?? noun)))
    return 'heap';
  if (named) return named;
  if (isAboutTasks && task && hints.every((hint) => hint === 'state')) return task;
  // "Ran on the big cores" is about CPUs, and "how long did inflate run" about a slice.
  return hints.find((hint) => hint !== 'state') ?? hints[0];
}

/** Nothing if no word names one, and `several` if one measurement cannot cover those that are named. */
export function entityOf(tokens: Token[]): EntityName | 'several' | undefined {
  const all = distinct(tokens.map(({ entity }) => entity));
  const others = all.filter((entity) => entity !== 'launch');
  const named = others.includes('log')
    ? ['log' as const]
    : others.filter((entity) => !others.some((other) => ABSORBS[other]?.includes(entity)));
  if (named.length > 1) return 'several';
  const hint = hinted(tokens);
  // A slice has instances too.
  if (named[0] === 'heap' && hint === 'slice') return hint;
  if (named[0] === 'counter' && hint === 'heap') return hint;
  if (named[0] === 'cpu' && tokens.some(({ filter }) => filter?.kind === 'blocked')) return 'state';
  const isRanking =
    slotOf(tokens, 'fn') === 'max' && tokens.some(({ noun }) => noun === 'thread' || noun === 'process');
  const isAtATime = tokens.some(({ window }) => window && !window.during);
  const hasThread = tokens.some(({ filter }) => filter?.thread);
  const isOnAThread =
    (slotOf(tokens, 'fn') === 'max' && hasThread) ||
    (isFlagged(tokens, 'breakdown') && (isAtATime || (isFlagged(tokens, 'refers') && hasThread)));
  const callsSomeone =
    slotOf(tokens, 'ask') === 'who' && tokens.some(({ text }) => /^call(s|ing)?$/i.test(text));
  return (
    named[0] ??
    hint ??
    (callsSomeone ? 'binder' : undefined) ??
    (isOnAThread ? 'slice' : all[0]) ??
    (isRanking && !isFlagged(tokens, 'refers') ? 'cpu' : undefined)
  );
}

/** As "old" does in "of the old activity". */
export const describesAScreen = (tokens: Token[], at: number): boolean =>
  /^(activity|fragment|screen|one)$/i.test(tokens[at + 1]?.text ?? '');

/** Whether a plain word stands where a name would, as in "the CPU time of spotify". */
export function looksLikeAName(tokens: Token[], at: number): boolean {
  const { text, unknown } = tokens[at] as Token;
  const noun = tokens[at + 1]?.noun;
  if (unknown === 'code') return true;
  if (!unknown || !/^[a-z]{3,}$/i.test(text) || /(ing|ly|ed)$/.test(text)) return false;
  const isAmongChinese = tokens.some((token) => /\p{sc=Han}/u.test(token.text));
  if (describesAScreen(tokens, at)) return false;
  return (
    isAmongChinese ||
    noun === 'thread' ||
    noun === 'process' ||
    tokens[at - 1]?.flag === 'leads' ||
    (at > 0 && /^[A-Z][a-z]/.test(text))
  );
}

/** In "how long does dagger init take", the words name some work, though the trace has no such slice but an "init". */
export function withUntracedWork(tokens: Token[]): Token[] {
  const isLoose = ({ text, unknown, isGuess, isAside }: Token): boolean =>
    !isAside && /^[a-z]/i.test(text) && (unknown === 'word' || isGuess === true);
  const isSubject = (token: Token): boolean =>
    !isLoose(token) && Boolean(token.entity ?? token.hint ?? token.name);
  const first = tokens.findIndex(isLoose);
  if (!isFlagged(tokens, 'time') || tokens[first]?.unknown !== 'word' || tokens.some(isSubject))
    return tokens;
  if (
    isFlagged(tokens, 'judges', 'complains', 'breakdown') ||
    tokens.some(({ unknown }) => unknown === 'code')
  )
    return tokens;
  const text = tokens
    .filter(isLoose)
    .map((token) => token.text)
    .join(' ');
  return tokens.flatMap((token, at): Token[] =>
    at === first ? [{ text, unknown: 'code' }] : isLoose(token) ? [] : [token],
  );
}
