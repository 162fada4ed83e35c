import { posix } from 'node:path';
import type { SourceLanguage } from '../../../schemas/generated/knowledge/codebases.js';
import { REDACTED, redactSecrets } from '../../platform/secrets.js';
import { outlineByLines, parseOutline, type Grammar, type Outline } from './declarations.js';
import { countLineBreaks, piecesOf } from './pieces.js';
import { wordVector } from './words.js';

export interface SourceFile {
  path: string;
  /** With `\n` line ends. */
  text: string;
  maxChunkChars: number;
  title?: string;
  tags?: string[];
}

export interface SplitFile {
  language: SourceLanguage;
  package?: string;
  title?: string;
  redactionHits: number;
  chunks: {
    text: string;
    startLine: number;
    endLine: number;
    symbol?: string;
    qualified?: string;
    symbolLine?: number;
    words: string;
  }[];
}

interface Reading {
  language: SourceLanguage;
  extensions: string[];
  by?: Grammar | RegExp;
}

const READINGS: Reading[] = [
  { language: 'java', extensions: ['.java'], by: 'java' },
  { language: 'kotlin', extensions: ['.kt', '.kts'], by: 'kotlin' },
  { language: 'c', extensions: ['.c'], by: 'cpp' },
  { language: 'cpp', extensions: ['.cc', '.cpp', '.cxx', '.h', '.hpp'], by: 'cpp' },
  {
    language: 'rust',
    extensions: ['.rs'],
    by: /^\s*(?:(?:pub(?:\(\w+\))?|async|unsafe|const) ){0,4}(?:fn|struct|enum|trait) (\w{1,200})/,
  },
  { language: 'go', extensions: ['.go'], by: /^(?:func(?: \([^)]*\))?|type) (\w{1,200})/ },
  { language: 'py', extensions: ['.py'], by: /^\s*(?:async def|def|class) (\w{1,200})/ },
  { language: 'unknown', extensions: ['.md'], by: /^#{1,3} / },
];

/** A private key is the one secret of several lines. Its lines are put back empty, so that those below keep their numbers. */
function redactKeepingLines(source: string): { text: string; hits: number } {
  let hits = 0;
  const stretches = source.split(/(?=-----BEGIN )/).map((stretch) => {
    const redacted = redactSecrets(stretch);
    hits += redacted.hits;
    const lost = countLineBreaks(stretch) - countLineBreaks(redacted.text);
    return redacted.text.replace(REDACTED, REDACTED + '\n'.repeat(lost));
  });
  return { text: stretches.join(''), hits };
}

async function outline(text: string, by: Reading['by']): Promise<Outline> {
  if (!by) return { declarations: [] };
  return typeof by === 'string' ? parseOutline(text, by) : outlineByLines(text, by);
}

/** Redacts a file, splits it at its symbols or headings, and finds each chunk's words. */
export async function splitFile({ path, maxChunkChars, tags = [], ...file }: SourceFile): Promise<SplitFile> {
  const extension = posix.extname(path).toLowerCase();
  const { language = 'unknown', by } =
    READINGS.find(({ extensions }) => extensions.includes(extension)) ?? {};
  const { text, hits } = redactKeepingLines(file.text);
  const title = file.title && redactSecrets(file.title).text;
  const { package: declared, declarations } = await outline(text, by);
  const undeclared = new Set(declarations);

  const chunks = piecesOf(text, declarations, maxChunkChars).map(({ owner, ...piece }) => {
    const symbol = owner?.path.at(-1);
    const isDeclaring = owner && symbol && owner.line <= piece.endLine && undeclared.delete(owner);
    return {
      ...piece,
      symbol,
      qualified: symbol && owner?.path.join('.'),
      symbolLine: isDeclaring ? owner.line : undefined,
      words: wordVector(symbol ?? title ?? '', [piece.text, path, owner?.path.at(-2), ...tags].join(' ')),
    };
  });
  return { language, package: declared, title, redactionHits: hits, chunks };
}
