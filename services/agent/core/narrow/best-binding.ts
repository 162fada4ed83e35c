// Of the runs of words around an unknown one, finds the one that best spells a name of the trace.
import { distinct } from '../../../platform/collections.js';
import { FIT } from '../../../platform/names.js';
import type { EntityName, TraceNames } from '../measure/index.js';
import type { Meaning, Token } from './meaning.js';
import { endsAPackage, isByChance, isCompound, leastFit, placesFor } from './name-fit.js';

const MAX_WORDS_IN_A_NAME = 5;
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

interface Binding {
  token: Token;
  from: number;
  to: number;
  score: number;
}

export async function bestBinding(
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
        if (isPhrase && span.some(({ text, ask }) => (ask && text !== '%') || /\p{sc=Han}|\[\]$/u.test(text)))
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
          Math.min(
            endsAPackage(text, among, match) ? FIT.segments : fit,
            among === 'slice' && order === 0 ? FIT.exact : FIT.segments,
          ) -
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
