// What a question wants done with the rows: counted, summed, ranked or grouped.
import { ENTITIES, type Aggregate, type Dimension, type EntityName } from '../measure/index.js';
import { isFlagged, slotOf, type Ask, type Token } from './meaning.js';
import type { Slots } from './slots.js';

/** Of several in one question, the narrowest holds: "which frame, and when". */
const ASKS: Ask[] = ['when', 'id', 'share', 'count', 'who', 'amount', 'which', 'whether'];

export const askOf = (tokens: Token[]): Ask | undefined => {
  const asked = ASKS.find((ask) => tokens.some((token) => token.ask === ask));
  return asked === 'whether' && isFlagged(tokens, 'choice') ? 'which' : asked;
};

/**
 * In "which process does main wait on" and "main waits on which process", the one that waits is given, so the noun is
 * the other side. In "which process waits most on its main thread" it is not.
 */
function isTheOtherSide(tokens: Token[], at: number, entity: EntityName): boolean {
  const noun = tokens[at]?.noun;
  if (noun !== (entity === 'binder' ? 'process' : 'thread') || !ENTITIES[entity].fields.peer) return false;
  if (isFlagged(tokens, 'serves') || /^from$/i.test(tokens.at(-1)?.text ?? '')) return false;
  const isOneSide = ({ filter = {} }: Token): boolean =>
    (filter.thread ?? (noun === 'process' ? filter.process : undefined) ?? 'all') !== 'all';
  const side = tokens.findIndex(isOneSide);
  if (side < 0 || tokens[side - 1]?.flag === 'towards' || tokens[side - 1]?.flag === 'except') return false;
  if (side < at)
    return (
      tokens.slice(side + 1, at + 1).some(({ ask }) => ask === 'which') &&
      !/^(on|for|in)$/i.test(tokens[side - 1]?.text ?? '')
    );
  const between = tokens.slice(at + 1, side).filter(({ filter }) => !filter?.process);
  return (
    between.length === 1 &&
    /^(do(es)?|did|is|was|are|were|block(s|ed)?|stall(s|ed)?)$/i.test(between[0]?.text ?? '')
  );
}

/** The noun that is asked for, and not one that labels a name, as in "the jit thread". */
export function nounOf(tokens: Token[], entity: EntityName): Dimension | undefined {
  const labelsAName = ({ noun }: Token, at: number): boolean =>
    [tokens[at - 1], tokens[at + 1]?.filter ? undefined : tokens[at + 1]].some(
      (next) =>
        next &&
        (noun === 'name'
          ? next.name
          : (noun === 'thread' || noun === 'process') && (next.filter?.[noun] ?? 'all') !== 'all'),
    ) ||
    tokens[at - 1]?.flag === 'refers' ||
    Boolean(tokens[at - 1]?.unknown && noun !== 'name' && /^\w/.test(tokens[at - 1]?.text ?? ''));
  const { fields } = ENTITIES[entity];
  const nouns = tokens.flatMap((token, at) =>
    token.noun && token.noun in fields && !labelsAName(token, at)
      ? [isTheOtherSide(tokens, at, entity) ? 'peer' : token.noun]
      : [],
  );
  const cores = new Set(tokens.flatMap(({ filter }) => filter?.core ?? []));
  if (fields.core && (cores.size > 1 || (cores.size > 0 && isFlagged(tokens, 'mostly')))) return 'core';
  const callsOut =
    entity === 'binder' && tokens.some(({ flag }, at) => flag === 'towards' && !tokens[at + 1]?.filter);
  // A lock goes by the method that holds it.
  if (entity === 'lock' && nouns.includes('name')) return 'name';
  return nouns.includes('peer') || (callsOut && askOf(tokens) !== 'count') ? 'peer' : nouns[0];
}

export function aggregateOf(
  tokens: Token[],
  entity: EntityName,
  { name, filter }: Slots,
  ask?: Ask,
): Aggregate {
  const { shape, fields, unit } = ENTITIES[entity];
  const fns = tokens.flatMap(({ fn }) => fn ?? []);
  const has = (fn: Aggregate['fn']): boolean => fns.includes(fn);
  const extreme =
    fns.find((fn) => fn === 'max' || fn === 'min') ??
    (tokens.some(({ limit, rank }) => limit ?? rank) ? 'max' : undefined);
  const noun = nounOf(tokens, entity);
  const isMost = isFlagged(tokens, 'most', 'mostly');
  // To be blocked most is to be blocked longest.
  const waits = tokens.some(({ filter }) => filter?.kind === 'blocked' || filter?.kind === 'sleeping');
  const isTimed =
    isFlagged(tokens, 'time') ||
    (waits && isMost && !tokens.some(({ text }) => /often|frequent|频繁/i.test(text)));
  // "Top three", with no word such as "longest" to say by what.
  const isTop =
    tokens.some(({ limit, text }) => limit ?? /^top$/i.test(text)) &&
    !tokens.some(({ fn, text }) => fn === 'max' && !/^top$/i.test(text));
  const wantsOne = ask === 'which' || ask === 'who';
  const stated = (['percentile', 'avg', 'change'] as const).find(has);
  const ascending = extreme === 'min' || undefined;

  if (entity === 'device') return { fn: 'first' };
  if (filter.kind === 'switch') return { fn: 'count', by: noun, ascending };
  if (entity === 'thread' || entity === 'process') return { fn: ask === 'count' ? 'count' : 'first' };
  if (entity === 'heap')
    return name || ((ask === 'count' || (has('sum') && ask !== 'which')) && !extreme)
      ? { fn: ask === 'amount' ? 'sum' : 'count' }
      : {
          fn:
            tokens.some(({ entity: own, noun }) => own === 'heap' && !noun) &&
            isMost &&
            !tokens.some(({ hint, unit }) => hint === 'counter' || unit === 'MB')
              ? 'count'
              : 'sum',
          by: 'name',
        };
  if (shape === 'event') {
    const isGrouped =
      (isMost && (entity !== 'frame' || noun !== undefined || ask === 'who')) ||
      (entity === 'self_time' && !name && extreme) ||
      (isTop && noun && !(noun === 'name' && entity === 'slice')) ||
      (noun &&
        (extreme
          ? has('sum') || stated
          : !has('first') &&
            !has('last') &&
            ask !== 'when' &&
            (noun !== 'name' || (wantsOne && entity !== 'slice'))));
    // Where the question names the one that waits or calls, "who" is the other side.
    const who = fields.peer && (filter.thread ?? (filter.process ?? 'all') !== 'all') ? 'peer' : 'process';
    // What repeats in a log is a message, and what writes most to it is a tag.
    const repeats =
      entity === 'log' &&
      tokens.some(({ text }) => /common|frequent|repeat|最常|最频繁|重复|出现/i.test(text));
    const usual = repeats ? 'detail' : fields.name ? 'name' : 'thread';
    const by = noun ?? (ask === 'who' && fields.thread ? who : usual);
    if (isGrouped && !(name && by === 'name' && entity !== 'log'))
      return {
        fn:
          stated ??
          ((isTimed || has('sum') || entity === 'self_time') && ask !== 'count' && unit ? 'sum' : 'count'),
        by,
        ascending,
      };
  } else {
    // The top three samples of a counter, or turns on a CPU, are seldom what is meant.
    const isRanking = isMost || ask === 'who' || isTop;
    const isOpen = (extreme ?? wantsOne) && ask !== 'when' && isRanking;
    const usual: Dimension =
      entity === 'power'
        ? 'name'
        : entity === 'state' && !extreme
          ? 'kind'
          : entity === 'counter' || ask === 'who'
            ? 'process'
            : 'thread';
    const by =
      noun ??
      (isOpen &&
      (entity !== 'counter' || ask === 'who' || (name?.startsWith('mem.') && !filter.process)) &&
      !(entity === 'power' && name)
        ? usual
        : undefined);
    const level = entity === 'power' ? (has('sum') ? 'sum' : 'avg') : (stated ?? 'max');
    if (by && !(by === 'name' && name)) return { fn: shape === 'level' ? level : 'sum', by, ascending };
  }
  const order = fns.find((fn) => fn === 'first' || fn === 'last');
  if (stated)
    return {
      fn: shape === 'stretch' && stated === 'avg' && ask === 'share' ? 'sum' : stated,
      percentile: slotOf(tokens, 'percentile'),
    };
  if (ask === 'count' && !extreme) return { fn: 'count' };
  if (extreme ?? order) return { fn: unit === '' ? (order ?? 'first') : (extreme ?? order ?? 'max') };
  if (ask === 'when' || unit === '')
    return { fn: ask === 'when' || wantsOne || ask === 'whether' ? 'first' : 'count' };
  if (shape === 'level') return { fn: entity === 'power' ? (has('sum') ? 'sum' : 'avg') : 'max' };
  if (ask === 'share' || ask === 'whether')
    return { fn: shape === 'event' && !(ask === 'share' && (name ?? isTimed)) ? 'count' : 'sum' };
  if (wantsOne && !name && !isTimed && !has('sum') && shape === 'event') return { fn: 'max' };
  if (wantsOne && name && !isTimed && !has('sum') && (noun ?? slotOf(tokens, 'name') === 'onCreate'))
    return { fn: 'max' };
  // "How many" and "how much" are one word in Chinese.
  return { fn: shape === 'event' && !isTimed && !has('sum') && !name ? 'count' : 'sum' };
}
