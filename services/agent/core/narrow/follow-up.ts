// Reads a question that leans on the one before: "when was that?", "and the render thread?"
import type { Row } from '../../../analysis/skills/rows.js';
import { ENTITIES, type EntityName, type Filter, type Window } from '../measure/index.js';
import { askOf, nounOf } from './aggregate.js';
import { slotsOf } from './fill-slots.js';
import { isFlagged, slotOf, type Token } from './meaning.js';
import { readingOf, type Reading } from './reading.js';

export interface Earlier {
  reading: Reading;
  /** The row or the group that the answer was about. */
  row?: Row;
}

const textOf = (cell: unknown): string | undefined => (typeof cell === 'string' ? cell : undefined);
const defined = <T extends object>(from: T): T =>
  Object.fromEntries(Object.entries(from).filter(([, value]) => value !== undefined)) as T;

export const onlyAsks = ({ ask, noun, fn }: Token): boolean =>
  !fn && (ask === 'amount' || noun !== undefined);

export const timeOf = ({ ts, dur }: Row): Window | undefined =>
  ts != null && Number(dur) > 0
    ? { startTs: `${ts as number}`, endTs: `${BigInt(ts as number) + BigInt(dur as number) - 1n}` }
    : undefined;

export const ownerOf = (row: Row): Filter =>
  defined({
    process: row.pid == null ? undefined : textOf(row.process),
    thread: row.is_main ? 'main' : textOf(row.thread),
  });

/** The last question's own slots, narrowed to its row. Those that the new entity lacks are dropped. */
function inherited(tokens: Token[], entity: EntityName, { reading: { request }, row }: Earlier) {
  const isSame = entity === request.entity;
  const pinned = isFlagged(tokens, 'continues') && !isFlagged(tokens, 'refers') ? undefined : row;
  const { by } = request.aggregate;
  const { process, thread } = request.filter ?? {};
  const filter: Filter = isSame ? { ...request.filter } : defined({ process, thread });
  let [name, window] = [isSame ? request.name : undefined, request.window];
  const meant = tokens.find((token, at) => token.noun && tokens[at - 1]?.flag === 'refers')?.noun;
  if (pinned && (by || !isSame || meant)) {
    Object.assign(filter, ownerOf(pinned));
    if (request.entity === 'frame' && entity !== 'gc') filter.thread ??= 'main';
    if (by === 'cpu') filter.cpu = Number(pinned.cpu);
    if (by === 'peer' && isSame) filter.peer = textOf(pinned.peer);
    if (by === 'name' && isSame) name = textOf(pinned.name);
    if (!by && meant !== 'thread' && meant !== 'process' && ENTITIES[request.entity].shape === 'event')
      window = timeOf(pinned) ?? window;
  } else if (pinned && entity === 'slice') name ??= textOf(pinned.name)?.replace(/ \d+$/, '');
  const { fields, shape } = ENTITIES[entity];
  if (!fields.thread || meant === 'process' || nounOf(tokens, entity) === 'thread') delete filter.thread;
  if (!fields.process) delete filter.process;
  if (!fields.cpu) delete filter.cpu;
  return { name, filter, window: shape === 'fact' ? undefined : window };
}

/** `own` is the entity that the question's words name, if any. */
export function followUpOf(
  tokens: Token[],
  own: EntityName | undefined,
  earlier: Earlier,
): Reading | undefined {
  const { reading: before, row } = earlier;
  // "Which cores?" and "how many mW?" only ask for more of the same subject.
  const isNamed = tokens.some(
    (token) =>
      !(onlyAsks(token) && (token.entity ?? before.request.entity) === before.request.entity) &&
      (token.entity ?? (token.name && token.hint) ?? (token.hint === 'cpu' || token.hint === 'counter')),
  );
  const ranksAnew =
    tokens.some(({ fn }) => fn === 'max') && tokens.some(({ noun, ask }) => noun && ask !== 'who');
  if (own && (isNamed || ranksAnew) && !isFlagged(tokens, 'refers', 'continues')) return undefined;
  const isTasks = own === 'thread' && askOf(tokens) === 'count';
  const isAnother =
    isNamed ||
    isTasks ||
    (own === 'slice' && (ranksAnew || isFlagged(tokens, 'breakdown'))) ||
    (own === 'state' &&
      before.request.entity === 'cpu' &&
      tokens.some(({ filter }) => filter?.kind === 'blocked'));
  const entity = own && isAnother ? own : before.request.entity;
  const slots = slotsOf(tokens, entity);
  const isSame = entity === before.request.entity;
  const [ask, field, rank] = [askOf(tokens), nounOf(tokens, entity), slotOf(tokens, 'rank')];
  const changes =
    Boolean(slots.name ?? slots.window) ||
    Object.entries(slots.filter).some(
      ([key, value]) => value !== 'all' && before.request.filter?.[key as keyof Filter] !== value,
    );
  const ranks = tokens.some(({ fn, limit }) => limit ?? (fn && !(rank && fn === 'max')));
  const { ignored, unmet } = slots;
  // How much of what? Only a time is in the row.
  if (isSame && ask && ask !== 'when' && !field && !isFlagged(tokens, 'time'))
    unmet.push(...ignored.filter((word) => /^\w/.test(word)));
  if (!ask && !field && !rank && !changes && !ranks && isSame && !isFlagged(tokens, 'time')) return undefined;

  // Something more of the same row, or the next row.
  const { by, fn } = before.request.aggregate;
  const isInTheRow = by
    ? ask !== 'when' &&
      (!field || field in (row ?? {})) &&
      (ask !== 'count' || ENTITIES[entity].shape === 'event')
    : ask !== 'count' && ask !== 'share';
  if (
    isSame &&
    row &&
    !changes &&
    (!ranks || (by && slotOf(tokens, 'fn') === 'sum')) &&
    isInTheRow &&
    ask !== 'whether'
  ) {
    const asked = field ?? (ask === 'who' ? (ENTITIES[entity].fields.peer ? 'peer' : 'process') : undefined);
    const aggregate = {
      ...before.request.aggregate,
      fn: by || !['count', 'sum', 'avg', 'percentile'].includes(fn) ? fn : 'max',
    };
    return {
      request: { ...before.request, aggregate },
      ask: ask ?? before.ask,
      field: asked,
      rank: rank ?? before.rank,
      listed: 1,
      isAboutItsEnd: isFlagged(tokens, 'end'),
      ignored,
      unmet,
    };
  }

  // "Was it on main?" is asked of that row, and not of all like it.
  const { over, under } = slots.filter;
  const tested = (['thread', 'peer', 'process', 'kind'] as const).find((key) => slots.filter[key]);
  if (isSame && row && !by && ask === 'whether' && isFlagged(tokens, 'refers') && (tested ?? over ?? under)) {
    const test = tested ? { is: slots.filter[tested] } : { over, under };
    const isTestable = test.is !== 'app' && test.is !== 'all' && !(tested === 'kind' && entity === 'frame');
    if (isTestable) return { ...before, ask, field: tested, listed: 1, test, ignored, unmet };
  }

  const from = inherited(tokens, entity, earlier);
  if (
    slots.filter.process &&
    slots.filter.process !== 'all' &&
    !slots.filter.thread &&
    from.filter.thread !== 'main'
  )
    delete from.filter.thread;
  const merged = {
    name: slots.name ?? from.name,
    filter: { ...from.filter, ...slots.filter },
    window: slots.window ?? from.window,
    quota: slots.quota,
    ignored,
    unmet,
  };
  const reading = readingOf(tokens, entity, merged);
  if (ask || ranks || field) return reading;
  // Only a name, a filter or the subject is new, so the rest of the question stands.
  const fits = isSame || (!by && ENTITIES[entity].shape === ENTITIES[before.request.entity].shape);
  const isPinned = by && by in slots.filter;
  return fits && !isPinned
    ? { ...before, request: { ...reading.request, aggregate: before.request.aggregate }, ignored, unmet }
    : reading;
}
