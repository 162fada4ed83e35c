// Composes a question's tokens into one request, and the type of answer that it wants.
import {
  ENTITIES,
  type Aggregate,
  type Dimension,
  type EntityName,
  type MeasureRequest,
} from '../measure/index.js';
import { isFlagged, slotOf, type Ask, type Token } from './meaning.js';
import { slotsOf, type Slots } from './slots.js';

export interface Reading extends Pick<Slots, 'ignored' | 'unmet'> {
  request: MeasureRequest & { aggregate: Aggregate };
  ask?: Ask;
  /** The field of a row that is asked for. */
  field?: Dimension;
  /** Which of the rows is meant, from 1. */
  rank: number;
  /** How many rows to list. */
  listed: number;
  isAboutItsEnd?: boolean;
  /** What a yes-or-no question holds the result against, where that is no filter on rows. */
  test?: { over?: number; under?: number; is?: string };
}

/** Of several in one question, the narrowest holds: "which frame, and when". */
const ASKS: Ask[] = ['when', 'id', 'share', 'count', 'who', 'amount', 'which', 'whether'];
const LISTED = 3;

export const askOf = (tokens: Token[]): Ask | undefined => {
  const asked = ASKS.find((ask) => tokens.some((token) => token.ask === ask));
  return asked === 'whether' && isFlagged(tokens, 'choice') ? 'which' : asked;
};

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
  const nouns = tokens
    .filter((token, at) => token.noun && token.noun in fields && !labelsAName(token, at))
    .map(({ noun }) => noun);
  const cores = new Set(tokens.flatMap(({ filter }) => filter?.core ?? []));
  if (fields.core && (cores.size > 1 || (cores.size > 0 && isFlagged(tokens, 'mostly')))) return 'core';
  const callsOut =
    entity === 'binder' && tokens.some(({ flag }, at) => flag === 'towards' && !tokens[at + 1]?.filter);
  // A lock goes by the method that holds it.
  if (entity === 'lock' && nouns.includes('name')) return 'name';
  return nouns.includes('peer') || (callsOut && askOf(tokens) !== 'count') ? 'peer' : nouns[0];
}

function aggregateOf(tokens: Token[], entity: EntityName, { name }: Slots, ask?: Ask): Aggregate {
  const { shape, fields, unit } = ENTITIES[entity];
  const fns = tokens.flatMap(({ fn }) => fn ?? []);
  const has = (fn: Aggregate['fn']): boolean => fns.includes(fn);
  const extreme =
    fns.find((fn) => fn === 'max' || fn === 'min') ??
    (tokens.some(({ limit, rank }) => limit ?? rank) ? 'max' : undefined);
  const noun = nounOf(tokens, entity);
  const isMost = isFlagged(tokens, 'most', 'mostly');
  const isTimed = isFlagged(tokens, 'time');
  const wantsOne = ask === 'which' || ask === 'who';
  const stated = (['percentile', 'avg', 'change'] as const).find(has);
  const ascending = extreme === 'min' || undefined;

  if (entity === 'device') return { fn: 'first' };
  if (entity === 'thread' || entity === 'process') return { fn: ask === 'count' ? 'count' : 'first' };
  if (entity === 'heap')
    return name || (ask === 'count' && !extreme)
      ? { fn: ask === 'amount' ? 'sum' : 'count' }
      : {
          fn: tokens.some(({ entity: own, noun }) => own === 'heap' && !noun) && isMost ? 'count' : 'sum',
          by: 'name',
        };
  if (shape === 'event') {
    const isGrouped =
      isMost ||
      (noun &&
        (extreme
          ? has('sum') || stated
          : !has('first') &&
            !has('last') &&
            ask !== 'when' &&
            (noun !== 'name' || (wantsOne && entity !== 'slice'))));
    const by = noun ?? (ask === 'who' && fields.thread ? 'process' : 'name');
    if (isGrouped && !(name && by === 'name' && entity !== 'log'))
      return {
        fn: stated ?? ((isTimed || has('sum')) && ask !== 'count' && unit ? 'sum' : 'count'),
        by,
        ascending,
      };
  } else {
    const isOpen = (extreme ?? wantsOne) && ask !== 'when' && (isMost || ask === 'who');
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
      (isOpen && (entity !== 'counter' || ask === 'who') && !(entity === 'power' && name)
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
  if (ask === 'share' || ask === 'whether') return { fn: shape === 'event' ? 'count' : 'sum' };
  if (wantsOne && !name && !isTimed && !has('sum') && shape === 'event') return { fn: 'max' };
  if (wantsOne && name && !isTimed && !has('sum') && (noun ?? slotOf(tokens, 'name') === 'onCreate'))
    return { fn: 'max' };
  // "How many" and "how much" are one word in Chinese.
  return { fn: shape === 'event' && !isTimed && !has('sum') && !name ? 'count' : 'sum' };
}

export function readingOf(
  tokens: Token[],
  entity: EntityName,
  slots: Slots = slotsOf(tokens, entity),
): Reading {
  const { ignored, unmet, window } = slots;
  const { shape } = ENTITIES[entity];
  const isYesOrNo = tokens.some(({ ask }) => ask === 'whether') && !isFlagged(tokens, 'choice');
  const asked = askOf(tokens);
  const hasBound = (slots.filter.over ?? slots.filter.under) !== undefined;
  const ask = isYesOrNo && (tokens[0]?.ask === 'whether' || hasBound) ? 'whether' : asked;
  const aggregate = aggregateOf(tokens, entity, slots, ask);
  const filter = { ...slots.filter };
  let test: Reading['test'];

  if (
    ask === 'whether' &&
    hasBound &&
    (shape !== 'event' || entity === 'launch' || aggregate.fn !== 'count')
  ) {
    test = { over: filter.over, under: filter.under };
    if (shape === 'level' && aggregate.fn === 'max' && filter.under !== undefined) aggregate.fn = 'min';
    filter.over = filter.under = undefined;
  } else if (hasBound && (aggregate.by ? shape !== 'event' : ask === 'count' && shape === 'level'))
    unmet.push(
      ...tokens.filter((token) => token.filter?.over ?? token.filter?.under).map(({ text }) => text),
    );
  if (aggregate.by === 'core' || (entity === 'launch' && ask !== 'count')) {
    if (ask === 'whether' && (filter.core ?? filter.kind)) test = { is: filter.core ?? filter.kind };
    filter.core = filter.kind = undefined;
    if (entity === 'launch')
      Object.assign(aggregate, {
        fn: aggregate.fn === 'last' || aggregate.fn === 'max' ? aggregate.fn : 'first',
        by: undefined,
      });
  }
  if (entity === 'device' && ask === 'whether' && slotOf(tokens, 'is')) test = { is: slotOf(tokens, 'is') };
  if (entity === 'state' && !aggregate.by && !filter.kind) aggregate.by = 'kind';
  if (
    entity === 'state' &&
    aggregate.by === 'kind' &&
    filter.kind &&
    !['running', 'blocked'].includes(filter.kind)
  )
    aggregate.by = undefined;
  else if (entity === 'state' && aggregate.by === 'kind') filter.kind = undefined;
  // The state of no thread in particular is that of the app's main one.
  if (entity === 'state' && !filter.thread && aggregate.by !== 'thread' && aggregate.by !== 'process')
    filter.thread = 'main';
  if (filter.process === 'all' && (filter.thread ?? (entity === 'frame' || entity === 'counter')))
    filter.process = undefined;

  if (aggregate.fn === 'change' && entity !== 'counter')
    unmet.push(...tokens.filter(({ fn }) => fn === 'change').map(({ text }) => text));

  // A yes comes with the longest example.
  if (ask === 'whether' && aggregate.fn === 'count' && !aggregate.by && shape === 'event')
    aggregate.fn = 'max';
  // "How many frames had two layers?" is not how many there were.
  const latin = ignored.filter((word) => /^\w/.test(word));
  if (
    (ask === 'count' || ask === 'whether') &&
    entity !== 'device' &&
    tokens.some((token, at) => latin.includes(token.text) && latin.includes(tokens[at + 1]?.text ?? ''))
  )
    unmet.push(...latin);

  const name = entity === 'device' ? slotOf(tokens, 'fact') : slots.name;
  const rank = slotOf(tokens, 'rank') ?? 1;
  const isPlural = tokens.some(
    ({ text, noun, entity: own }) => text === '哪些' || ((noun ?? own) && /[^s]s$/.test(text)),
  );
  const listed =
    slotOf(tokens, 'limit') ?? (rank === 1 && (aggregate.by ?? (isPlural && ask !== 'when')) ? LISTED : 1);
  if (entity === 'frame' && name) Object.assign(aggregate, { fn: 'max', by: undefined });
  const isOfAType =
    entity === 'launch' &&
    tokens.some((token) => token.filter?.kind) &&
    (test?.is ?? isFlagged(tokens, 'choice'));
  return {
    request: {
      entity,
      name,
      filter,
      aggregate: { ...aggregate, limit: Math.max(listed + rank - 1, 5) },
      window,
    },
    ask,
    field:
      (isOfAType ? 'kind' : nounOf(tokens, entity)) ??
      (ask === 'who' ? (ENTITIES[entity].fields.peer ? 'peer' : 'process') : undefined),
    rank,
    listed,
    isAboutItsEnd: isFlagged(tokens, 'end'),
    test,
    ignored: ignored.filter((word) => word.length > 1),
    unmet,
  };
}
