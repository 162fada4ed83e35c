import { posix } from 'node:path';
import { sql, type RawBuilder, type Selectable, type SelectQueryBuilder } from 'kysely';
import type { Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { asNameWord, indexWords, queryWords } from './core/words.js';
import { generationWord, headWord } from './generations.js';
import type { RegisteredSource } from './registrations.js';

const COLUMNS = [
  'id',
  'generation',
  'file_path',
  'language',
  'package',
  'title',
  'symbol',
  'qualified',
  'symbol_line',
  'start_line',
  'end_line',
  'text',
] as const;
const MAX_WORDS = 32;
/** How many chunks one word, or one combination of words, can bring into the ranking. */
const CANDIDATES = 100;

export type Chunk = Pick<Selectable<Tables['knowledge_chunks']>, (typeof COLUMNS)[number]>;

export interface Filters {
  languages?: string[];
  pathPrefix?: string;
  symbolExact?: string;
  filePathExact?: string;
}

const generationsOf = (sources: RegisteredSource[]): string[] =>
  sources.flatMap(({ active_generation }) => active_generation ?? []);

/** The chunks of the sources' active generations. */
export const chunksOf = (
  tx: Tx,
  sources: RegisteredSource[],
): SelectQueryBuilder<Tables, 'knowledge_chunks', Chunk> =>
  tx
    .selectFrom('knowledge_chunks')
    .select(COLUMNS)
    .where('generation', '=', sql<string>`ANY (${generationsOf(sources)})`);

export const sourceOfChunk = (sources: RegisteredSource[], chunk: Chunk): RegisteredSource =>
  sources.find(({ active_generation }) => active_generation === chunk.generation) as RegisteredSource;

/** A symbol by its name, with as much of its package and classes as is given. */
export const isSymbol = (path: string[]): RawBuilder<boolean> => {
  const tail = `.${path.join('.')}`;
  return sql`symbol = ${path.at(-1)} AND right('.' || qualified, length(${tail}::text)) = ${tail}`;
};

export const isFile = (path: string): RawBuilder<boolean> =>
  sql`file_name = ${posix.basename(path)} AND file_path = ${path}`;

const joined = (words: string[], operator: '&' | '|'): string =>
  `(${words.map((word) => `'${word}'`).join(operator)})`;

/**
 * Ranking every match would take time in step with the index. A word with few matches brings them all. Chunks that
 * hold only frequent words come in by holding all of those, or all but one.
 */
async function candidates(
  tx: Tx,
  sources: RegisteredSource[],
  words: string[],
  { languages, pathPrefix = '' }: Filters,
): Promise<string[]> {
  const matchesIn = (part: typeof headWord): RawBuilder<string[]> => {
    const within = `(${generationsOf(sources).map(part).join('|')})&`;
    return sql`ARRAY(SELECT knowledge_matches((${within} || query)::tsquery, ${languages ?? null}::text[], ${pathPrefix}, ${CANDIDATES}))`;
  };
  // The text index gathers every match before it gives the first, so a frequent word is sought in the head alone.
  async function matches(groups: string[][]): Promise<string[][]> {
    const { rows } = await sql<{ ids: string[] }>`
      WITH head AS MATERIALIZED (
        SELECT query, place, ${matchesIn(headWord)} AS ids
        FROM unnest(${groups.map((group) => joined(group, '&'))}::text[]) WITH ORDINALITY AS asked (query, place))
      SELECT CASE WHEN cardinality(ids) = ${CANDIDATES} THEN ids ELSE ${matchesIn(generationWord)} END AS ids
      FROM head ORDER BY place`.execute(tx);
    return rows.map(({ ids }) => ids);
  }

  const singles = await matches([...words.map((word) => [word]), words.map(asNameWord)]);
  const frequent = words.filter((_word, index) => singles[index]?.length === CANDIDATES);
  const [withAll = []] = frequent.length > 1 ? await matches([frequent]) : [];
  const isShort = frequent.length > 2 && withAll.length < CANDIDATES;
  const withMost = isShort ? await matches(frequent.map((_word, index) => frequent.toSpliced(index, 1))) : [];
  return [...new Set([singles, withAll, withMost].flat(2))];
}

/** The chunks that hold the greatest share of the query's words. Among equals, words in the symbol or title win. */
export async function rank(
  tx: Tx,
  sources: RegisteredSource[],
  query: string,
  limit: number,
  filters: Filters = {},
): Promise<(Chunk & { score: number })[]> {
  const { languages, pathPrefix, symbolExact, filePathExact } = filters;
  const words = queryWords(query).slice(0, MAX_WORDS);
  const isPinned = Boolean(symbolExact || filePathExact);
  if (generationsOf(sources).length === 0 || (words.length === 0 && !isPinned)) return [];

  const held = (wanted: string[]): RawBuilder<number> =>
    sql`(length(words) - length(ts_delete(words, ${wanted}::text[])))`;
  const related = indexWords(query).slice(0, 4 * MAX_WORDS);
  const ids = isPinned ? undefined : await candidates(tx, sources, words, filters);
  return chunksOf(tx, sources)
    .select(sql<number>`${held(words)}::float8 / ${Math.max(1, words.length)}`.as('score'))
    .$if(!isPinned, (some) => some.where('id', '=', sql<string>`ANY (${ids})`))
    .$if(Boolean(symbolExact), (some) => some.where(isSymbol(symbolExact?.split(/::|[.#]/) ?? [])))
    .$if(Boolean(filePathExact), (some) => some.where(isFile(filePathExact ?? '')))
    .$if(Boolean(languages), (some) => some.where(sql<boolean>`language = ANY (${languages})`))
    .$if(Boolean(pathPrefix), (some) => some.where(sql<boolean>`starts_with(file_path, ${pathPrefix})`))
    .orderBy('score', 'desc')
    .orderBy(held(related.map(asNameWord)), 'desc')
    .$if(related.length > 0, (some) =>
      some.orderBy(sql`ts_rank(words, ${joined(related, '|')}::tsquery, 1)`, 'desc'),
    )
    .orderBy('id')
    .limit(limit)
    .execute();
}
