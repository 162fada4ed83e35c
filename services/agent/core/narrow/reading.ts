// Composes a question's tokens into one request, and the type of answer that it wants.
import { distinct } from '../../../platform/collections.js';
import {
  ENTITIES,
  type Aggregate,
  type Dimension,
  type EntityName,
  type MeasureRequest,
} from '../measure/index.js';
import { aggregateOf, askOf, nounOf } from './aggregate.js';
import { slotsOf } from './fill-slots.js';
import { isFlagged, slotOf, type Ask, type Token } from './meaning.js';
import type { Slots } from './slots.js';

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
  test?: { over?: number; under?: number; is?: string; of?: 'count' | '%' };
}

const LISTED = 3;

/** "The biggest object", and not "the class with the most objects". */
function asksForOneObject(tokens: Token[]): boolean {
  const isSingled = tokens.some(({ text }) => /^(single|individual|单个)$/i.test(text));
  const isBySize = tokens.some(({ fn, flag }) => (fn === 'max' || fn === 'min') && (isSingled || !flag));
  const isOfClasses = tokens.some(
    ({ noun, ask, fn, text }) =>
      (noun && !isSingled) || ask === 'count' || fn === 'sum' || /^retain/i.test(text),
  );
  return isBySize && !isOfClasses && tokens.some(({ entity }) => entity === 'heap');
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
  const ask = isYesOrNo && (slotOf(tokens, 'ask') === 'whether' || hasBound) ? 'whether' : asked;
  const aggregate = aggregateOf(tokens, entity, slots, ask);
  const filter = { ...slots.filter };
  let test: Reading['test'] = slots.quota;
  if (ask === 'whether' && aggregate.fn === 'change' && !hasBound) test = { over: 0 };
  if (slots.quota?.of === 'count') aggregate.fn = 'count';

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
  // The idle task would head any ranking of context switches.
  if (filter.kind === 'switch' && aggregate.by) filter.kind = undefined;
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
  if (
    entity === 'state' &&
    !filter.thread &&
    !isFlagged(tokens, 'pooled') &&
    aggregate.by !== 'thread' &&
    aggregate.by !== 'process'
  )
    filter.thread = 'main';
  if (filter.process === 'all' && (filter.thread ?? (entity === 'frame' || entity === 'counter')))
    filter.process = undefined;

  if (aggregate.fn === 'change' && entity !== 'counter')
    unmet.push(...tokens.filter(({ fn }) => fn === 'change').map(({ text }) => text));

  // "When were the most frames dropped?" needs them counted over time.
  if (ask === 'when' && shape === 'event')
    unmet.push(...tokens.filter(({ flag }) => flag === 'most').map(({ text }) => text));

  // A yes comes with the longest example.
  if (ask === 'whether' && aggregate.fn === 'count' && !aggregate.by && shape === 'event' && !test)
    aggregate.fn = 'max';
  // "Which process had the longest GC" is asked of them all.
  if (nounOf(tokens, entity) === 'process' && !aggregate.by && shape === 'event' && !filter.thread)
    filter.process ??= 'all';

  const name = entity === 'device' ? slotOf(tokens, 'fact') : slots.name;
  // A class stands for all its instances, so the largest of those is asked of the objects themselves.
  const isOneObject = entity === 'heap' && asksForOneObject(tokens);
  if (isOneObject)
    Object.assign(aggregate, { fn: slotOf(tokens, 'fn') === 'min' ? 'min' : 'max', by: undefined });
  const rank = slotOf(tokens, 'rank') ?? 1;
  const isPlural = tokens.some(
    ({ text, noun, entity: own }) => text === '哪些' || ((noun ?? own) && /[^s]s$/.test(text)),
  );
  const listed =
    slotOf(tokens, 'limit') ?? (rank === 1 && (aggregate.by ?? (isPlural && ask !== 'when')) ? LISTED : 1);
  if (entity === 'frame' && name) Object.assign(aggregate, { fn: 'max', by: undefined });
  const isOfAType =
    entity === 'launch' &&
    tokens.some((token) => token.filter?.kind ?? token.noun === 'kind') &&
    (test?.is ?? isFlagged(tokens, 'choice'));
  return {
    request: {
      entity: isOneObject ? 'object' : entity,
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
    unmet: distinct(unmet),
  };
}
