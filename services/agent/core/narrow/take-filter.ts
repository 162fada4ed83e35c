// Puts a word's filter into its slot, or notes that the entity has none for it.
import { ENTITIES, type EntityName, type Filter } from '../measure/index.js';
import { isFlagged, slotOf, type Token } from './meaning.js';
import type { Slots } from './slots.js';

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

export function takeFilter(slots: Slots, entity: EntityName, tokens: Token[], at: number): void {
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
