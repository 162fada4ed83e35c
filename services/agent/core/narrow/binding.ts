// Gives a question's unknown words a meaning, by finding them among the trace's names.
import { distinct } from '../../../platform/collections.js';
import { FIT, partsOf } from '../../../platform/names.js';
import { ENTITIES, quote, type EntityName, type Match, type TraceNames } from '../measure/index.js';
import { slotOf, type Meaning, type Token } from './meaning.js';

const MAX_UNKNOWN = 6;
const MAX_WORDS_IN_A_NAME = 5;
export const PACKAGE: RegExp = /(?<![\w./])[a-z]\w*(?:\.[a-z]\w*){2,}(?![\w/]|\.\w)/;
const CHINESE_NAMES: Record<string, string> = {
  屏幕: 'display',
  显示: 'display',
  显示屏: 'display',
  相机: 'camera',
  摄像头: 'camera',
  基带: 'modem',
  布局加载: 'inflate',
  重组: 'recomposition',
  桌面: 'launcher',
  布局: 'layout',
  测量: 'measure',
  绘制: 'draw',
};

function meaningOf(among: EntityName, text: string, before?: Token): Meaning {
  if (among === 'thread') return { filter: { thread: text } };
  if (among === 'process') return { filter: { process: text } };
  const isWindow = among === 'slice' && /^(during|within|inside|in)$/i.test(before?.text ?? '');
  return isWindow ? { name: text, hint: among, window: { during: text } } : { name: text, hint: among };
}

/** Where a name may be found, the likeliest first. */
function placesFor(tokens: Token[], at: number, before?: EntityName): EntityName[] {
  const noun = tokens[at + 1]?.noun;
  if (noun === 'thread' || noun === 'process') return [noun, noun === 'thread' ? 'process' : 'thread'];
  const named = tokens.flatMap(({ entity }) => (entity && entity !== 'launch' ? [entity] : []));
  const entity =
    named.find((one) => one !== 'cpu') ??
    named[0] ??
    tokens.find(({ hint, noun }) => hint && noun !== 'peer' && hint !== 'state')?.hint ??
    before;
  if (named.includes('log')) return tokens[at - 1]?.flag === 'mentions' ? [] : ['log', 'process'];
  if (entity === 'power') return [entity];
  if (entity === 'heap') return [entity, 'process', 'slice'];
  if (entity === 'device') return [];
  if (entity === 'counter' && slotOf(tokens, 'ask') === 'count') return ['heap', 'process', 'counter'];
  if (entity === 'counter') return slotOf(tokens, 'name') ? ['process', 'counter'] : ['counter', 'process'];
  // Beside a slice that is typed as code, a plain word is likelier to say whose it is.
  const isOwner = tokens[at]?.unknown === 'word' && tokens.some(({ unknown }) => unknown === 'code');
  if (!entity && isOwner) return ['process', 'thread', 'slice'];
  if (!entity || entity === 'slice') return ['slice', 'process', 'thread', 'counter', 'heap', 'power'];
  return ['process', 'thread', ...(ENTITIES[entity].names ? [entity] : []), 'slice'];
}

/** A plain word is a name only if the trace spells it out, or if the question treats it as one. */
function leastFit(tokens: Token[], at: number, among: EntityName): number {
  const { text, unknown } = tokens[at] as Token;
  if (tokens.some(({ entity }) => entity === 'log')) return among === 'log' ? FIT.letters : FIT.segments;
  const isMarked = [tokens[at + 1], tokens[at - 1]].some((next) => next?.noun === among);
  if (among === 'power' && !tokens.some(({ entity }) => entity === 'power')) return FIT.letters;
  if (unknown === 'code' || isMarked || among === 'power') return FIT.slip / 2;
  if (among === 'heap')
    return slotOf(tokens, 'entity') === 'heap' || /^[A-Z]/.test(text)
      ? FIT.slip
      : slotOf(tokens, 'ask') === 'count'
        ? FIT.letters
        : FIT.exact;
  if (text.length >= 8) return FIT.slip;
  // Some slice has almost any short word among its parts.
  if (among === 'slice' || (among === 'counter' && slotOf(tokens, 'entity') !== 'counter'))
    return text.length >= 6 ? FIT.parts : FIT.segments;
  return text.length >= 3 ? FIT.parts : FIT.letters;
}

/** Threads are named after all sorts of things, so "idle" is not RegSampIdle, nor "gpu" gpu-dvfs-clockd. */
function isByChance(tokens: Token[], at: number, among: EntityName, { fit, names }: Match): boolean {
  const { text, unknown } = tokens[at] as Token;
  const isMarked = [tokens[at + 1], tokens[at - 1]].some((next) => next?.noun);
  if ((among !== 'thread' && among !== 'process') || unknown === 'code' || isMarked || fit >= FIT.letters)
    return false;
  const isPackage = among === 'process' && /[./]/.test(names[0] ?? '') && fit !== FIT.parts;
  return !isPackage && !(text.length > 4 && names[0]?.toLowerCase().includes(text.toLowerCase()));
}

/** "doframe" and "onstop" are code in lower case, and no words of prose. */
function isCompound(text: string, { fit, names: [name = ''], isAlias }: Match): boolean {
  if (isAlias) return /^on/i.test(text);
  return fit >= FIT.parts && !partsOf(name).some((part) => singular(part) === singular(text.toLowerCase()));
}

interface Binding {
  token: Token;
  from: number;
  to: number;
  score: number;
}

async function bestBinding(
  tokens: Token[],
  at: number,
  names: TraceNames,
  before?: EntityName,
): Promise<Binding | undefined> {
  let best: Binding | undefined;
  const typed = tokens[at] as Token;
  const places = placesFor(tokens, at, before);
  // Several words that spell a counter's name mean it, whatever each means alone: "GPU % Bus Busy".
  for (const [order, among] of distinct([
    ...places,
    ...(places.length > 0 ? ['counter' as const] : []),
  ]).entries())
    for (let from = Math.max(0, at - 2); from <= at; from++)
      for (let to = at + 1; to <= Math.min(tokens.length, from + MAX_WORDS_IN_A_NAME); to++) {
        const span = tokens.slice(from, to);
        const isPhrase = span.length > 1;
        if (isPhrase && span.some(({ text, ask }) => (ask && text !== '%') || /\p{sc=Han}/u.test(text)))
          continue;
        if (isPhrase && [span[0], span.at(-1)].some((edge) => edge?.flag ?? edge?.ask)) continue;
        if (!isPhrase && order >= places.length) continue;
        const text = CHINESE_NAMES[typed.text] ?? span.map((token) => token.text).join(' ');
        const match = await names.match(among, text);
        const { fit } = match;
        if (!isPhrase && isByChance(tokens, at, among, match)) continue;
        const isAllUnknown = span.every(({ unknown }) => unknown);
        if (fit < (!isPhrase ? leastFit(tokens, at, among) : isAllUnknown ? FIT.parts : FIT.segments))
          continue;
        // The more words it explains the better. "surfaceflinger" is a thread's whole name, and still means the process.
        const score =
          10 * span.length +
          Math.min(fit, among === 'slice' && order === 0 ? FIT.exact : FIT.segments) -
          order / 10;
        if (score <= (best?.score ?? 0)) continue;
        // An app goes by a word of its package, and a slice that is typed as code by a part of its name.
        const isPlain =
          typed.unknown === 'word' && !(among === 'slice' && !isPhrase && isCompound(text, match));
        const isWhole = fit >= (among !== 'slice' ? FIT.segments : isPlain ? FIT.letters : FIT.parts);
        const isGuess = isPlain && !isPhrase;
        const token = { text, ...meaningOf(among, text, tokens[from - 1]), isBound: true, isGuess };
        best = { token: isWhole ? token : { ...token, takenFor: match.names[0] }, from, to, score };
      }
  return best;
}

export const singular = (word: string): string => word.replace(/(?<=[a-z]{3})(?<!s)s$/i, '');

const isLogged = (word: string, names: TraceNames): Promise<boolean> =>
  names.holds(
    `EXISTS (SELECT 1 FROM android_logs WHERE instr(lower(tag || ' ' || msg), lower(${quote(singular(word))})))`,
  );

/** `before` is the entity of the question that this one may follow. */
export async function bindNames(given: Token[], names: TraceNames, before?: EntityName): Promise<Token[]> {
  const tokens = [...given];
  if (tokens.filter(({ unknown }) => unknown).length > MAX_UNKNOWN) return tokens;
  for (let at = 0; at < tokens.length; at++) {
    const { text, unknown } = tokens[at] as Token;
    if (!unknown || /^\d+$/.test(text) || (unknown === 'word' && /^(old|new|previous|prev)$/i.test(text)))
      continue;
    const clock = tokens.findIndex(({ name }) => name === 'cpufreq');
    if (clock >= 0 && /^gpu$/i.test(text)) {
      for (const index of [at, clock])
        tokens[index] = { text: tokens[index]?.text ?? '', entity: 'counter', name: 'gpufreq' };
      continue;
    }
    // An app's package is also part of many slices' names.
    if (PACKAGE.test(text) && (await names.match('process', text)).fit >= FIT.letters) {
      tokens[at] = { text, filter: { process: text } };
      continue;
    }
    const binding = await bestBinding(tokens, at, names, before);
    if (binding) {
      const { token, from, to } = binding;
      tokens.splice(from, to - from, token);
      at = from;
    } else if (tokens.some(({ entity }) => entity === 'log') && (await isLogged(text, names)))
      tokens[at] = { text, name: singular(text), hint: 'log' };
    else if (PACKAGE.test(text) && slotOf(tokens, 'entity') !== 'heap')
      tokens[at] = { text, filter: { process: text } };
  }
  return tokens;
}
