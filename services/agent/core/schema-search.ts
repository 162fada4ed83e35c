// The library's search, for a model that has a trace before it.
import type { SqlDefinition } from '../../../schemas/generated/trace-tools/sql.js';
import { CodedError } from '../../platform/errors.js';
import { searchLibrary } from '../../trace-tools/core/index.js';
import type { OpenTrace } from './workbench.js';

const MAX = { matches: 5, candidates: 60, probes: 12, probingMs: 15_000 };
const NOT_ANDROID = ['chrome', 'v8', 'wattson', 'appleos', 'pkvm', 'export', 'viz'];

/** `hasRows` is absent for a function, without a trace, and where it could not be found out. */
type Match = SqlDefinition & { hasRows?: boolean };

async function hasRows(
  trace: OpenTrace,
  { name }: SqlDefinition,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  try {
    return (await trace.runSql(`SELECT 1 FROM ${name} LIMIT 1`, signal)).data.rows.length > 0;
  } catch (error) {
    if (error instanceof CodedError || signal.aborted) return undefined;
    throw error;
  }
}

/** The very name first, then the tables with rows that are named for the subject, then the rest as they fit the words. */
export async function searchSchema(
  query: string,
  trace: OpenTrace | undefined,
  signal: AbortSignal,
): Promise<Match[]> {
  const asked = query.trim().toLowerCase();
  const isExact = ({ name }: Match): boolean => name === asked;
  const isForeign = ({ name, category }: Match): boolean =>
    name !== asked &&
    NOT_ANDROID.some(
      (other) => (category === other || name.startsWith(`${other}_`)) && !asked.includes(other),
    );
  // As the library spells them.
  const q = asked.replace(/\bgcs?\b/, 'garbage collection').replace(/\blogcat\b/, 'logs');
  const found = await searchLibrary({ q, limit: MAX.candidates });
  const starts = q.match(/[\p{L}\p{N}]+/gu)?.map((word) => word.slice(0, 5)) ?? [];
  // That `slice` has rows does not make it the table for a word that its description mentions.
  const mentions = (text: string): boolean => starts.some((start) => text.includes(start));
  const named = found.filter(({ name, module = '' }) => mentions(`${name} ${module}`));
  const matches: Match[] = (named.length > 0 ? named : found)
    .map((definition) => ({ ...definition }))
    .sort((a, b) => Number(isForeign(a)) - Number(isForeign(b)))
    .slice(0, MAX.probes);

  // Making a module's tables can take seconds on a large trace.
  const patience = AbortSignal.any([signal, AbortSignal.timeout(MAX.probingMs)]);
  for (const match of matches.filter(({ type }) => type === 'table' || type === 'view')) {
    if (!trace || patience.aborted || matches.filter((one) => one.hasRows).length === MAX.matches) break;
    match.hasRows = await hasRows(trace, match, patience);
  }
  signal.throwIfAborted();
  const isOnTopic = ({ name }: Match): boolean =>
    mentions(name) || !matches.some((one) => mentions(one.name));
  const rankOf = (match: Match): number => (isExact(match) ? 0 : match.hasRows && isOnTopic(match) ? 1 : 2);
  return matches
    .sort((a, b) => rankOf(a) - rankOf(b))
    .slice(0, MAX.matches)
    .map((match, index) =>
      index === 0 ? match : { ...match, columns: match.columns?.map(({ name, type }) => ({ name, type })) },
    );
}
