// Whether a question is for one measurement or for the Skills.
import { matchIntent, stem, type IntentMatch } from '../../analysis/skills/intent.js';
import type { Inquiry } from './inquiry.js';
import type { EntityName } from './measure/index.js';
import {
  askOf,
  isFlagged,
  MAX_LENGTH,
  type Reading,
  type Token,
  type Understanding,
} from './narrow/index.js';

/** With more words than this passed over, a reading is a guess. */
const MAX_IGNORED = 2;
const FIGURES = ['count', 'amount', 'share', 'when'];

/** The Skill that judges what an entity measures, and then those whose words may stand in a question about it. */
export const SKILLS_OF: Partial<Record<EntityName, string[]>> = {
  slice: ['slice_analysis', 'compose_analysis', 'scrolling_analysis'],
  frame: ['scrolling_analysis', 'scroll_session_analysis'],
  cpu: ['cpu_analysis'],
  state: ['blocking_chain_analysis', 'cpu_analysis'],
  binder: ['binder_analysis'],
  lock: ['lock_contention_analysis'],
  gc: ['gc_analysis'],
  counter: ['memory_analysis'],
  power: ['power_consumption_overview', 'gpu_analysis', 'network_analysis'],
  heap: ['java_heap_analysis'],
  object: ['java_heap_analysis'],
  sample: ['callstack_analysis'],
  launch: ['startup_analysis'],
  device: ['device_state_snapshot'],
};

/** A word that the grammar lacks, or that the trace has as a name by chance, may be a Skill's subject: "leak", "ANRs". */
function isAnotherSubject({ workbench: { catalog } }: Inquiry, tokens: Token[], entity: EntityName): boolean {
  const isLoose = ({ text, unknown, isBound, name }: Token, at: number): boolean => {
    const isLabelled =
      tokens[at + 1]?.noun !== undefined ||
      (name
        ? ['power', 'counter'].includes(entity) && tokens.some((token) => token.entity)
        : entity !== 'frame');
    return unknown !== undefined || (isBound === true && /^\w+$/.test(text) && !isLabelled);
  };
  if (entity === 'log' || !tokens.some(isLoose)) return false;
  const matchesOf = (some: Token[]): IntentMatch[] =>
    matchIntent(some.map(({ text }) => text).join(' '), catalog.all());
  const known = new Set(
    matchesOf(tokens.filter((token, at) => !isLoose(token, at))).flatMap(({ matched }) => matched),
  );
  // A leak and a deadlock are more than their Skills' tables can count.
  const own = ['heap', 'object', 'lock'].includes(entity) ? [] : (SKILLS_OF[entity] ?? []);
  return matchesOf(tokens).some(
    ({ skill, matched }) => !own.includes(skill.name) && matched.some((keyword) => !known.has(keyword)),
  );
}

/** A bare subject, as in "binder", asks for its Skill's overview. */
function isSpecific(
  tokens: Token[],
  { request: { entity, name, filter = {}, aggregate, window }, ask, field }: Reading,
): boolean {
  const { process, ...narrowing } = filter;
  const isOfOneProcess = (entity === 'cpu' || entity === 'counter') && process !== undefined;
  const slots = [
    ask,
    field,
    aggregate.by,
    window,
    name === 'mem.rss' ? undefined : name,
    ...Object.values(narrowing).filter((value) => value !== 'janky'),
  ];
  return (
    entity === 'log' ||
    isOfOneProcess ||
    slots.some((slot) => slot !== undefined) ||
    tokens.some(({ fn, flag, entity: own }) => fn ?? (flag === 'time' || own === 'counter'))
  );
}

/** "Any lock contention?" gets its yes or no, and then what the Skill makes of it. */
export function isOpenEnded(
  tokens: Token[],
  { request: { entity, name, filter = {}, window }, ask }: Reading,
): boolean {
  const isBare = !name && !window && Object.values(filter).every((value) => value === undefined);
  const isRanked = tokens.some(({ fn, noun, limit }) => fn ?? noun ?? limit);
  return (
    ['binder', 'lock', 'gc'].includes(entity) && (ask === 'whether' || ask === 'which') && isBare && !isRanked
  );
}

/** Questions that a measurement could be fitted to, and that a Skill answers better. */
function isBetterTold(
  { workbench }: Inquiry,
  tokens: Token[],
  { request, ask, field, test }: Reading,
): boolean {
  const { entity, name, filter = {}, aggregate } = request;
  const hasBound = test !== undefined || (filter.over ?? filter.under) !== undefined;
  const contents = workbench.current?.quality.contents ?? [];
  const isHeapDump = contents.join() === 'java_heap';
  const isProfile = contents.includes('cpu_samples') && !contents.includes('scheduling');
  if (isFlagged(tokens, 'displays') && (ask !== 'when' || entity === 'launch')) return true;
  const byEntity: Partial<Record<EntityName, boolean>> = {
    launch: ask === 'who' || (ask !== 'when' && ask !== 'count' && !hasBound && !field),
    // With no process named, "is memory growing?" wants a verdict on them all.
    counter:
      !name ||
      isHeapDump ||
      (aggregate.fn === 'change' && !aggregate.by && !filter.process && name === 'mem.rss'),
    // Slices nest, so a sum or a count of them all means nothing.
    slice:
      !name &&
      !filter.kind &&
      ((ask === 'whether' && !hasBound) ||
        (['sum', 'count'].includes(aggregate.fn) &&
          aggregate.by !== 'name' &&
          !tokens.some(({ hint }) => hint === 'slice'))),
    power: !name && !aggregate.by,
    // "Is it janky?" wants a verdict, "the hottest function" a profile, and "what holds it" a chain of references.
    frame: ask === 'whether' && !hasBound && !name,
    cpu:
      (isProfile && !FIGURES.includes(ask ?? '')) ||
      tokens.some(({ noun, hint }) => noun === 'name' && !hint),
    heap: ask === 'who',
    object: ask === 'who',
    sample: (!aggregate.by && !FIGURES.includes(ask ?? '')) || tokens.some(({ noun }) => noun === 'name'),
    state: filter.kind === 'blocked' && !aggregate.by && ask !== undefined && !FIGURES.includes(ask),
    thread: ask === 'which',
    process: ask === 'which',
  };
  return byEntity[entity] ?? false;
}

export function isForMeasuring(
  inquiry: Inquiry,
  query: string,
  understood: Understanding,
  matches: IntentMatch[],
): boolean {
  const { tokens, reading, isFollowUp } = understood;
  if (
    !reading ||
    query.length > MAX_LENGTH ||
    reading.unmet.length > 0 ||
    reading.ignored.length > MAX_IGNORED
  )
    return false;
  const { catalog } = inquiry.workbench;
  const { entity, name } = reading.request;
  const [best] = matches;
  // A workspace's own Skill, or one that is asked for by its id, has the first word.
  if (best && (!catalog.isBuiltIn(best.skill) || best.matched.includes(best.skill.name))) return false;
  const keywords = matches
    .flatMap(({ matched }) => matched)
    .flatMap((keyword) => keyword.split(' ').map(stem));
  // A Skill knows a word that the measurement would pass over.
  const passedOver = tokens.filter(({ text, isAside }) => !isAside && reading.ignored.includes(text));
  if (passedOver.some(({ text }) => keywords.includes(stem(text.toLowerCase())))) return false;
  if (isAnotherSubject(inquiry, tokens, entity)) return false;

  const ask = askOf(tokens);
  const isOneSlice =
    entity === 'slice' &&
    (isFollowUp === true ||
      tokens.some(
        (token) => token.name === name && !(token.isGuess && (token.takenFor ?? matches.length > 0)),
      ));
  if (isFlagged(tokens, 'judges')) return isOneSlice && matches.length === 0;
  if (isFlagged(tokens, 'breakdown'))
    return isOneSlice || (entity === 'slice' && !name) || reading.field === 'kind';
  if (
    isFlagged(tokens, 'complains') &&
    !(ask && FIGURES.includes(ask) && tokens.some((token) => token.entity))
  )
    return false;
  return (
    (isFollowUp === true &&
      !(['state', 'heap', 'object'].includes(entity) && isBetterTold(inquiry, tokens, reading))) ||
    (isSpecific(tokens, reading) && !isOpenEnded(tokens, reading) && !isBetterTold(inquiry, tokens, reading))
  );
}
