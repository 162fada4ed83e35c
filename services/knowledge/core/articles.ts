import { parse } from 'yaml';
import { z } from 'zod';
import { sha256 } from '../../platform/hash.js';
import { countLineBreaks } from './pieces.js';

export interface Article {
  path: string;
  /** The front matter's lines are left empty, so that line numbers hold. */
  body: string;
  /** Of the body without its white space. */
  bodyHash: string;
  title?: string;
  status?: string;
  tags: string[];
  /** What is wrong with the front matter. It quotes none of it. */
  metadataError?: string;
  duplicateOf?: string;
  isEligible: boolean;
}

const MAX_FRONT_MATTER_CHARS = 16_384;
const INDEXED_STATUSES = ['finalized', 'verified'];

const line = (max: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(max)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u);
const lowerCase = line(80).toLowerCase();
const blankOr = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .literal('')
    .transform(() => undefined)
    .or(schema)
    .optional();
const FrontMatter = z.object({
  title: line(240),
  status: blankOr(lowerCase),
  confidence: blankOr(lowerCase.pipe(z.enum(['low', 'medium', 'high']))),
  last_verified: blankOr(z.iso.date()),
  last_verified_against: blankOr(line(200)),
  tags: blankOr(z.array(line(80)).max(32)),
});

export const isArticlePath = (path: string): boolean =>
  path.startsWith('src/') && !/\/(README|SUMMARY)\.md$/i.test(path);

function fieldsOf(yaml: string): unknown {
  try {
    // Every scalar stays text: a tag such as 14 or a title such as "null" is meant as written.
    return parse(yaml, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
}

export function readArticle(path: string, text: string): Article {
  const [head, yaml = ''] = /^---[ \t]*\n([^]*?)^---[ \t]*$/my.exec(
    text.slice(0, MAX_FRONT_MATTER_CHARS),
  ) ?? [''];
  const body = '\n'.repeat(countLineBreaks(head)) + text.slice(head.length);
  const article = { path, body, bodyHash: sha256(body.replaceAll(/\s+/g, '')), tags: [], isEligible: false };
  if (!head)
    return { ...article, metadataError: 'It does not begin with YAML front matter between two --- lines.' };
  const { data, error } = FrontMatter.safeParse(fieldsOf(yaml));
  if (!data) {
    const field = error.issues[0]?.path[0]?.toString();
    return {
      ...article,
      metadataError: field
        ? `The front matter's ${field} is missing or not valid.`
        : 'The front matter is not a YAML mapping.',
    };
  }
  const { title, status, tags = [] } = data;
  return { ...article, title, status, tags, isEligible: INDEXED_STATUSES.includes(status ?? '') };
}

/** Of articles with one body, white space aside, the first that can be indexed is the original. */
export function withDuplicates(articles: Article[]): Article[] {
  const originals = new Map<string, Article>();
  for (const article of articles.filter(({ metadataError }) => !metadataError)) {
    const first = originals.get(article.bodyHash);
    if (!first || (article.isEligible && !first.isEligible)) originals.set(article.bodyHash, article);
  }
  return articles.map((article) => {
    const original = originals.get(article.bodyHash) ?? article;
    return original === article || article.metadataError
      ? article
      : { ...article, duplicateOf: original.path, isEligible: false };
  });
}
