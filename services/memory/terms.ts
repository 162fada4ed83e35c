import { sql, type RawBuilder } from 'kysely';

const MAX_TEXT = 4000;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
/** Postgres drops English filler by itself. */
const FILLER = new Set('的 了 是 在 和 有 很 吗 呢 我 这 那 个 这个 为 什么 为什么 怎么 请 ms'.split(' '));

/** The words of a text. `bindApplication`, `bind_application` and "bind application" have the same ones. */
function wordsOf(text: string): string[] {
  const spaced = text
    .slice(0, MAX_TEXT)
    .replaceAll(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}\p{M}]+/gu, ' ')
    .toLowerCase();
  return Array.from(segmenter.segment(spaced), ({ segment }) => segment.trim()).filter(
    (word) => word && !FILLER.has(word),
  );
}

/** The distinct stems of a text's words. */
export const termsOf = (text: string): RawBuilder<string[]> =>
  sql`tsvector_to_array(to_tsvector('english', ${wordsOf(text).join(' ')}::text))`;
