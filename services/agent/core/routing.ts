// Whether a question is for one measurement or for the Skills.
import { matchIntent, type IntentMatch } from '../../analysis/skills/intent.js';
import type { Inquiry } from './inquiry.js';
import type { EntityName } from './measure/index.js';
import { askOf, isFlagged, MAX_LENGTH, type Understanding } from './narrow/index.js';

/** With more words than this passed over, a reading is a guess. */
const MAX_IGNORED = 2;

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
  launch: ['startup_analysis'],
};

/** A word that the grammar lacks, or took for a name by chance, may be another Skill's subject: "leak", "thermal". */
function isAnotherSubject({ workbench: { catalog } }: Inquiry, { tokens, reading }: Understanding): boolean {
  const entity = reading?.request.entity ?? 'slice';
  const isLoose = ({ unknown, isGuess, filter, hint }: Understanding['tokens'][number]): boolean =>
    Boolean(unknown) || (isGuess === true && !(hint === entity && entity !== 'slice') && !(filter && ['cpu', 'state', 'thread', 'counter'].includes(entity) ));
  const loose = tokens.filter(isLoose).map(({ text }) => text.toLowerCase());
  if (entity === 'log' || loose.length === 0) return false;
  const text = tokens.map((token) => token.text).join(' ');
  const own = SKILLS_OF[entity] ?? [];
  const rest = tokens.filter((token) => !isLoose(token)).map((token) => token.text).join(' ');
  const known = new Set(matchIntent(rest, catalog.all()).flatMap(({ matched }) => matched));
  return matchIntent(text, catalog.all()).some(({ skill, matched }) => matched.some((keyword) => !known.has(keyword)) && (!own.includes(skill.name) || ['heap', 'lock'].includes(entity)));
}

export function isForMeasuring(inquiry: Inquiry, query: string, understood: Understanding, matches: IntentMatch[]): boolean {
  const { tokens, reading, isFollowUp } = understood;
  if (!reading || query.length > MAX_LENGTH || reading.unmet.length > 0 || reading.ignored.length > MAX_IGNORED) return false;
  const { catalog, current } = inquiry.workbench;
  const { entity, name, filter = {}, aggregate } = reading.request;
  const [best] = matches;
  // A workspace's own Skill, or one that is asked for by its id, has the first word.
  if (best && (!catalog.isBuiltIn(best.skill) || best.matched.includes(best.skill.name))) return false;
  if (isAnotherSubject(inquiry, understood)) return false;

  const isGuessed = tokens.some((token) => token.isGuess && token.name === name);
  const isOneSlice = entity === 'slice' && (isFollowUp === true || (name !== undefined && !isGuessed));
  if (isFlagged(tokens, 'judges', 'breakdown')) return isOneSlice && matches.length === 0;
  if (isFlagged(tokens, 'complains')) return false;
  if (isFollowUp) return true;

  const ask = askOf(tokens);
  const hasBound = reading.test !== undefined || (filter.over ?? filter.under) !== undefined;
  if (entity === 'launch') return ask === 'when' || ask === 'count' || hasBound || reading.field !== undefined;
  // "The first frame" is how people ask for the time to initial display.
  if (tokens.some((token) => token.name === 'first frame') && ask !== 'when' && !tokens.some(({ text }) => /^(duration|耗时)$/.test(text))) return false;
  if (entity === 'counter' && (!name || (current?.quality.contents.includes('java_heap') && !current.quality.contents.includes('memory')))) return false;
  if (entity === 'power') return name !== undefined || aggregate.by !== undefined;
  // "Is it janky?" wants a verdict, and "the hottest function" a profile.
  if (entity === 'frame' && ask === 'whether' && !hasBound) return false;
  if (entity === 'cpu' && tokens.some(({ noun }) => noun === 'name')) return false;
  const isSpecific = tokens.some(({ fn, limit, flag, fact }) => fn ?? limit ?? fact ?? (flag === 'time' || flag === 'mostly'));
  return ask !== undefined || isSpecific || hasBound || isOneSlice || aggregate.by !== undefined || entity === 'log' || (entity !== 'slice' && name !== undefined && name !== 'mem.rss');
}
