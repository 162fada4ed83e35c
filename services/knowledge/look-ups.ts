import type { Actor } from '../access/index.js';
import type { Tx } from '../platform/db/database.js';
import type { Sources } from './core/sources.js';
import { locate, locateLiteral } from './locate.js';
import { rank, sourceOfChunk } from './ranking.js';
import { sourcesOf, WIKI_LICENSE, type Context, type RegisteredSource } from './registrations.js';
import { isUsableWiki, type SourceSelection } from './selection.js';

const MAX_PLACES = 5;
const MAX_PASSAGES = 20;
const MAX_QUERY_CHARS = 8192;

/** Needs no permission: the selection was checked when it was made, and names only the actor's own registrations. */
export function openSources({ db, settings }: Context, actor: Actor, selection: SourceSelection): Sources {
  const codebases = (tx: Tx): Promise<RegisteredSource[]> =>
    sourcesOf(tx, actor, 'codebase', settings.isCodeAware ? selection.codebaseIds : []);
  const wikis = async (tx: Tx): Promise<RegisteredSource[]> =>
    (await sourcesOf(tx, actor, 'wiki', selection.knowledgeSourceIds)).filter(isUsableWiki);
  const maySend = ({ has_consent }: RegisteredSource): boolean =>
    has_consent && selection.codeAwareMode === 'provider_send';

  return {
    resolve: (given) =>
      db.scoped(actor, async (tx) => {
        const name = given.slice(0, MAX_QUERY_CHARS).trim();
        const sources = await codebases(tx);
        const named = await locate(tx, sources, name);
        // The framework's slice `draw` is not the app's function of that name.
        const isBare = /^(?!_Z)[\p{L}\p{N}_]+$/u.test(name);
        const places =
          named.length > 0 && !isBare
            ? named
            : [
                ...(await locateLiteral(tx, sources, name)),
                ...named.map((place) => ({ ...place, confidence: 'text' as const })),
              ];
        return places.slice(0, MAX_PLACES).map(({ chunk, line, confidence }) => {
          const source = sourceOfChunk(sources, chunk);
          return {
            codebaseId: source.id,
            filePath: chunk.file_path,
            line,
            confidence,
            ...(chunk.qualified && { symbol: chunk.qualified }),
            ...(maySend(source) && { text: chunk.text, textStartLine: chunk.start_line }),
          };
        });
      }),

    search: (query, { kind, limit = 5 }) =>
      db.scoped(actor, async (tx) => {
        const sources = await (kind === 'wiki' ? wikis : codebases)(tx);
        const found = await rank(tx, sources, query.slice(0, MAX_QUERY_CHARS), Math.min(limit, MAX_PASSAGES));
        return found.map((chunk) => {
          const source = sourceOfChunk(sources, chunk);
          const { id, file_path, start_line, end_line, score, text } = chunk;
          const passage = { chunkId: id, filePath: file_path, line: start_line, endLine: end_line, score };
          if (kind === 'wiki')
            return {
              knowledgeSourceId: source.id,
              ...passage,
              title: chunk.title ?? undefined,
              license: WIKI_LICENSE,
              text,
            };
          return {
            codebaseId: source.id,
            ...passage,
            ...(chunk.qualified && { symbol: chunk.qualified }),
            ...(maySend(source) && { text }),
          };
        });
      }),
  };
}
