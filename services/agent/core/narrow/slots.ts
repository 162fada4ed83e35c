// Fills a request's name, filter and window from a question's tokens.
import { ENTITIES, type EntityName, type Filter, type MeasureRequest } from '../measure/index.js';
import { singular } from './binding.js';
import { isFlagged, slotOf, type Token } from './meaning.js';
import { looksLikeAName } from './subject.js';

export interface Slots extends Pick<MeasureRequest, 'name' | 'window'> {
  filter: Filter;
  /** Words that went into no slot, and that likely change nothing. */
  ignored: string[];
  /** Words that would change the answer, and that no slot can take. */
  unmet: string[];
  /** A bound on the rows' number or share, and not on each row. */
  quota?: { over?: number; under?: number; of: 'count' | '%' };
}

/** Kinds that a verb gives in passing: "how long did it run", "blocked on a lock". */
const IN_PASSING = new Set(['running', 'blocked', 'sleeping']);

/** "Calls to system_server", "the main thread calls system_server", "system_server receives". */
const isCalled = ({ filter }: Slots, tokens: Token[], at: number): boolean =>
  isFlagged(tokens, 'serves') ||
  // In "who calls system_server" it follows the verb, and in "who does system_server call" it does not.
  (tokens.slice(0, at).some(({ noun, ask }) => noun === 'process' || ask === 'who') &&
    /^(call|hammer|spam|flood|hit)/i.test(tokens[at - 1]?.text ?? '')) ||
  tokens[at - 1]?.flag === 'towards' ||
  (tokens[at - 1]?.flag !== 'leads' && (filter.process ?? filter.thread ?? 'all') !== 'all');

function takeFilter(slots: Slots, entity: EntityName, tokens: Token[], at: number): void {
  const { text, filter = {}, unit, isGuess, entity: own } = tokens[at] as Token;
  const { fields, kinds = {}, unit: expected } = ENTITIES[entity];
  const before = tokens[at - 1];
  for (const [key, value] of Object.entries(filter) as [keyof Filter, string][]) {
    const isScope = value === 'app' || value === 'all';
    const held = slots.filter[key];
    if (before?.flag === 'except' && !isScope && (key === 'thread' || key === 'process'))
      slots.filter.except = value;
    else if (key === 'kind' && !(value in kinds)) {
      // People call a collection a pause, too.
      if (
        entity === 'gc' &&
        value === 'blocked' &&
        (!/^pause/i.test(text) ||
          slotOf(tokens, 'ask') === 'whether' ||
          tokens[at + 1]?.filter?.process === 'app' ||
          tokens.some((token) => token.filter?.thread))
      )
        slots.filter.kind = 'blocking';
      else if (!IN_PASSING.has(value) && own !== 'launch') slots.unmet.push(text);
    } else if (key === 'process' && !isScope && entity === 'binder' && isCalled(slots, tokens, at))
      Object.assign(slots.filter, { peer: value }, isFlagged(tokens, 'serves') && { process: 'all' });
    else if (key === 'core' && entity === 'power') slots.name = `cpu ${value}`;
    else if (key === 'over' || key === 'under') {
      // "Frozen frames over 500 ms" has one bound, and "over 16 ms and over 32 ms" has two.
      const isSecond = tokens
        .slice(0, at)
        .some((token) => !token.entity && token.filter?.[key] !== undefined);
      const isQuota = unit === 'count' || (unit === '%' && expected !== undefined);
      if (isQuota && slotOf(tokens, 'ask') === 'whether') slots.quota = { [key]: value, of: unit };
      else if (isQuota || isSecond || (unit && expected !== undefined && unit !== expected))
        slots.unmet.push(text);
      else Object.assign(slots.filter, filter);
    } else if (key !== 'kind' && !(key in fields)) {
      if (isGuess) slots.ignored.push(text);
      else if (!isScope) slots.unmet.push(text);
    } else if (
      held === undefined ||
      held === 'all' ||
      (held === 'app' && !isScope && !isGuess) ||
      (key === 'kind' && ['running', 'blocked'].includes(String(held)))
    )
      Object.assign(slots.filter, { [key]: value });
    else if (isGuess) slots.ignored.push(text);
    else if (
      held !== value &&
      !isScope &&
      !IN_PASSING.has(value) &&
      value !== 'off_cpu' &&
      !isFlagged(tokens, 'choice')
    )
      slots.unmet.push(text);
  }
}

function addWord(slots: Slots, word: string): void {
  if (!slots.name?.includes(word)) slots.name = [slots.name, word].join(' ').trim();
}

/** A name that the trace lacks still goes into its slot, so that the answer can list the nearest. */
function takeUnknown(slots: Slots, entity: EntityName, tokens: Token[], at: number): void {
  const { text, unknown } = tokens[at] as Token;
  const { fields, names } = ENTITIES[entity];
  const noun = tokens[at + 1]?.noun;
  if (tokens[at - 1]?.flag === 'except') slots.filter.except = text;
  else if (
    entity === 'log' &&
    /^[\w/]/.test(text) &&
    (looksLikeAName(tokens, at) ||
      isFlagged(tokens, 'mentions') ||
      tokens.some(({ ask }) => ask === 'whether'))
  )
    addWord(slots, singular(text));
  else if (entity === 'frame' && /^\d{4,}$/.test(text)) slots.name = text;
  // In "why does it take 100ms" the figure is only quoted.
  else if (/^\d/.test(text) && isFlagged(tokens, 'judges')) return;
  else if (/^\d/.test(text) && entity !== 'device') slots.unmet.push(text);
  else if (entity === 'device' && /^(display|screen|panel|user|\d+|屏幕)$/i.test(text)) return;
  else if (!looksLikeAName(tokens, at) && !(entity === 'power' && noun)) slots.ignored.push(text);
  else if (entity === 'device') slots.ignored.push(text);
  else if (noun === 'thread' && fields.thread) slots.filter.thread = text;
  else if (names && !slots.name && noun !== 'process' && (unknown === 'code' || !fields.peer))
    slots.name = text;
  else if (fields.process && [undefined, 'all'].includes(slots.filter.process)) slots.filter.process = text;
  else if (unknown === 'code') slots.unmet.push(text);
  else slots.ignored.push(text);
}

export function slotsOf(tokens: Token[], entity: EntityName): Slots {
  const slots: Slots = { filter: {}, ignored: [], unmet: [] };
  const isSlices = entity === 'slice' || entity === 'self_time';
  const isOwn = (token: Token): boolean =>
    (token.entity ?? token.hint) === entity || (isSlices && token.hint === 'slice');
  const isMisspelt = tokens.some(({ unknown, text }) => unknown === 'code' && !/^\d/.test(text));
  const names = tokens.filter(
    (token, at) =>
      token.name && isOwn(token) && !(token.isGuess && isMisspelt) && tokens[at - 1]?.flag !== 'except',
  );
  const free = names.filter(({ window }) => !window);
  // "The longest slice in bindApplication" has a window, and "the time in inflate" a name.
  const asksForOthers = tokens.some(
    ({ noun, hint, flag, text }) =>
      (noun === 'name' && hint === 'slice') || (flag === 'leads' && /^inside$/i.test(text)),
  );
  const named =
    free.find(({ isGuess, entity: own, hint }) => !isGuess && (own ?? hint !== 'counter')) ??
    free.find(({ isGuess, name }) => !isGuess && name !== 'mem.rss') ??
    free.find(({ isGuess, fn, filter }) => !isGuess && !fn && !filter) ??
    free[0] ??
    (asksForOthers ? undefined : names[0]);
  slots.name = named?.name;

  for (const [at, token] of tokens.entries()) {
    const { text, name, window, flag, unknown, isGuess } = token;
    if (token === named) {
      takeFilter(slots, entity, tokens, at);
      continue;
    }
    if (unknown) takeUnknown(slots, entity, tokens, at);
    else if (name && tokens[at - 1]?.flag === 'except') slots.filter.except = name;
    else if (window && (entity !== 'launch' || !window.during)) slots.window = { ...slots.window, ...window };
    else if (entity === 'log' && (name ?? (token.entity && token.entity !== 'log' && /^\w/.test(text))))
      addWord(slots, token.hint === 'counter' ? text : (name ?? text));
    // The verb of "how often did Button compose" adds nothing.
    else if (name && isGuess)
      slots.ignored.push(...(isSlices && !named?.isGuess && at === tokens.length - 1 ? [] : [text]));
    // "How much memory did the GC free?" is not how many there were.
    else if (name === 'mem.rss' && !['counter', 'heap', 'device'].includes(entity)) slots.unmet.push(text);
    // "How many inflates were in janky frames?" does not count frames.
    else if (name && token.hint === 'slice' && entity === 'frame' && tokens[at - 1]?.flag !== 'leads')
      slots.unmet.push(text);
    // "The CPU time of bindApplication" is that within its time.
    else if (name && token.hint === 'slice' && !isSlices) slots.window = { ...slots.window, during: name };
    else if (
      flag === 'relates' ||
      flag === 'rate' ||
      (name &&
        token.hint !== 'counter' &&
        entity !== 'heap' &&
        entity !== 'power' &&
        name !== slots.name &&
        name !== 'mem.rss')
    )
      slots.unmet.push(text);
    takeFilter(slots, entity, tokens, at);
  }
  if (isFlagged(tokens, 'except') && !slots.filter.except && !slots.ignored.includes('idle'))
    slots.unmet.push(...tokens.filter(({ flag }) => flag === 'except').map(({ text }) => text));
  // A process's memory is not the device's, and the sum of them all counts shared pages many times.
  if (
    entity === 'counter' &&
    slots.name?.startsWith('mem.') &&
    !tokens.some(({ noun, ask }) => noun ?? ask === 'who')
  )
    slots.unmet.push(
      ...tokens
        .filter(({ text, filter }) => filter?.process === 'all' && !/trace|overall/i.test(text))
        .map(({ text }) => text),
    );
  if (entity === 'power' && tokens.some((token) => token.entity === 'cpu')) slots.name ??= 'cpu';
  // "How many, during the launch?" does not count launches.
  const isATime = ({ entity: own }: Token, at: number): boolean =>
    own === 'launch' &&
    (/^(during|in|at|on)$/i.test(tokens[at - 1]?.text ?? '') ||
      /^(时|过程|期间)/.test(tokens[at + 1]?.text ?? ''));
  if (entity === 'launch' && tokens.some(isATime))
    slots.unmet.push(...tokens.filter(({ ask }) => ask === 'count').map(({ text }) => text));
  // "Which core" wants a core, so the rows must have one.
  const wanted = tokens.filter(
    ({ noun, ask }, at) => noun && ['which', 'count'].includes(ask ?? tokens[at - 1]?.ask ?? ''),
  );
  if (entity !== 'device')
    slots.unmet.push(
      ...wanted.filter(({ noun = 'name' }) => !(noun in ENTITIES[entity].fields)).map(({ text }) => text),
    );
  if (slots.window && ENTITIES[entity].shape === 'fact')
    slots.unmet.push(...tokens.filter(({ window }) => window).map(({ text }) => text));
  return slots;
}
