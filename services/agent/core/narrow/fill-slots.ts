// Fills a request's name, filter and window from a question's tokens.
import type { EntityName } from '../measure/index.js';
import type { Token } from './meaning.js';
import { addWord, type Slots } from './slots.js';
import { takeFilter } from './take-filter.js';
import { takeUnknown } from './take-unknown.js';
import { unmetBy } from './unmet.js';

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
  if (entity === 'power' && tokens.some((token) => token.entity === 'cpu')) slots.name ??= 'cpu';
  slots.unmet.push(...unmetBy(slots, entity, tokens));
  return slots;
}
