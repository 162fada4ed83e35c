import type { SqlDefinition } from '../../../schemas/generated/trace-tools/sql.js';
import { sqlLibrary } from '../../analysis/sql/library.js';
import { sum } from '../../analysis/statistics.js';
import { distinct } from '../../platform/collections.js';

export interface SchemaQuery {
  /** A name, or words to find in names, modules, descriptions and columns. */
  q?: string;
  /** A package or a module, such as `android` or `android.startup`. */
  category?: string;
  types?: SqlDefinition['type'][];
  limit?: number;
}

/** What a word is worth where it is found. */
const PLACES: [weight: number, text: (definition: SqlDefinition) => string | undefined][] = [
  [8, ({ name }) => name],
  [3, ({ module }) => module],
  [2, ({ description }) => description],
  [1, ({ columns = [] }) => columns.map(({ name, description = '' }) => `${name} ${description}`).join(' ')],
];

const wordsOf = (text: string): string[] =>
  distinct(text.match(/[\p{L}\p{N}]+/gu)?.map((word) => word.replace(/(?<=\w{3})s$/, '')) ?? []);

/** Public definitions: by name, or with `q` the best matches first. */
export async function searchLibrary({ q = '', category, types, limit }: SchemaQuery = {}): Promise<
  SqlDefinition[]
> {
  const asked = q.trim().toLowerCase();
  const words = wordsOf(asked);
  const relevance = (definition: SqlDefinition): number => {
    if (definition.name === asked) return Number.MAX_VALUE;
    const places = PLACES.map(([weight, text]) => [weight, text(definition)?.toLowerCase()] as const);
    const scores = words.map((word) => places.find(([, text]) => text?.includes(word))?.[0] ?? 0);
    // Matching more of the words counts most. Among equals, the shorter name is the more general table.
    return sum(scores) && sum(scores) + 4 * scores.filter(Boolean).length + 1 / definition.name.length;
  };
  return (await sqlLibrary())
    .all()
    .filter(({ type }) => types?.includes(type) ?? true)
    .filter(
      (found) => !category || `${found.module ?? found.category}.`.startsWith(`${category.toLowerCase()}.`),
    )
    .map((definition) => ({ definition, score: asked ? relevance(definition) : 1 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || (a.definition.name < b.definition.name ? -1 : 1))
    .slice(0, limit)
    .map(({ definition }) => definition);
}
