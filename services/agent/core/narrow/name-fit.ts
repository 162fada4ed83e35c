// Where among the trace's names a word may be found, and how well it must fit there.
import { FIT, partsOf } from '../../../platform/names.js';
import { ENTITIES, type EntityName, type Match } from '../measure/index.js';
import { slotOf, type Token } from './meaning.js';

export const singular = (word: string): string => word.replace(/(?<=[a-z]{3})(?<!s)s$/i, '');

/** Where a name may be found, the likeliest first. */
export function placesFor(tokens: Token[], at: number, before?: EntityName): EntityName[] {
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
  if (entity === 'counter')
    return slotOf(tokens, 'name') ? ['process', 'counter', 'heap'] : ['counter', 'process'];
  // Beside a slice that is typed as code, a plain word is likelier to say whose it is.
  const isOwner = tokens[at]?.unknown === 'word' && tokens.some(({ unknown }) => unknown === 'code');
  if (!entity && isOwner) return ['process', 'thread', 'slice'];
  if (!entity || entity === 'slice') return ['slice', 'process', 'thread', 'counter', 'heap', 'power'];
  return ['process', 'thread', ...(ENTITIES[entity].names ? [entity] : []), 'slice'];
}

/** A plain word is a name only if the trace spells it out, or if the question treats it as one. */
export function leastFit(tokens: Token[], at: number, among: EntityName): number {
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
export function isByChance(tokens: Token[], at: number, among: EntityName, { fit, names }: Match): boolean {
  const { text, unknown } = tokens[at] as Token;
  const isMarked = [tokens[at + 1], tokens[at - 1]].some((next) => next?.noun);
  if ((among !== 'thread' && among !== 'process') || unknown === 'code' || isMarked || fit >= FIT.letters)
    return false;
  const isPackage = among === 'process' && /[./]/.test(names[0] ?? '') && fit !== FIT.parts;
  return !isPackage && !(text.length > 4 && names[0]?.toLowerCase().includes(text.toLowerCase()));
}

/** An app goes by the end of its package: "the launcher" is nexuslauncher before it is a thread launcher-loader. */
export const endsAPackage = (text: string, among: EntityName, { names: [name = ''] }: Match): boolean =>
  among === 'process' && name.includes('.') && name.endsWith(text.toLowerCase());

/** "doframe" and "onstop" are code in lower case, and no words of prose. */
export function isCompound(text: string, { fit, names: [name = ''], isAlias }: Match): boolean {
  if (isAlias) return /^on/i.test(text);
  return fit >= FIT.parts && !partsOf(name).some((part) => singular(part) === singular(text.toLowerCase()));
}
