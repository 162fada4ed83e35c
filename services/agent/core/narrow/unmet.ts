// The words that found a slot, or need none, and still ask for more than the request gives.
import { ENTITIES, type EntityName } from '../measure/index.js';
import { isFlagged, type Token } from './meaning.js';
import type { Slots } from './slots.js';

export function unmetBy(slots: Slots, entity: EntityName, tokens: Token[]): string[] {
  const unmet: Token[] = [];
  if (isFlagged(tokens, 'except') && !slots.filter.except && !slots.ignored.includes('idle'))
    unmet.push(...tokens.filter(({ flag }) => flag === 'except'));
  // A process's memory is not the device's, and the sum of them all counts shared pages many times.
  if (
    entity === 'counter' &&
    slots.name?.startsWith('mem.') &&
    !tokens.some(({ noun, ask }) => noun ?? ask === 'who')
  )
    unmet.push(
      ...tokens.filter(({ text, filter }) => filter?.process === 'all' && !/trace|overall/i.test(text)),
    );
  // "How many, during the launch?" does not count launches.
  const isATime = ({ entity: own }: Token, at: number): boolean =>
    own === 'launch' &&
    (/^(during|in|at|on)$/i.test(tokens[at - 1]?.text ?? '') ||
      /^(时|过程|期间)/.test(tokens[at + 1]?.text ?? ''));
  if (entity === 'launch' && tokens.some(isATime)) unmet.push(...tokens.filter(({ ask }) => ask === 'count'));
  // "Which core" wants a core, so the rows must have one.
  const wanted = tokens.filter(
    ({ noun, ask }, at) => noun && ['which', 'count'].includes(ask ?? tokens[at - 1]?.ask ?? ''),
  );
  // A profile's functions are for its Skill to rank.
  if (entity !== 'device' && !(entity === 'sample' && wanted[0]?.noun === 'name'))
    unmet.push(...wanted.filter(({ noun = 'name' }) => !(noun in ENTITIES[entity].fields)));
  if (slots.window && ENTITIES[entity].shape === 'fact') unmet.push(...tokens.filter(({ window }) => window));
  return unmet.map(({ text }) => text);
}
