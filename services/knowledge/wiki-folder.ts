import type { WikiPreview } from '../../schemas/generated/knowledge/wikis.js';
import { groupBy } from '../platform/collections.js';
import { isArticlePath, readArticle, withDuplicates, type Article } from './core/articles.js';
import { listFiles, readListed, type Listing } from './path-gate.js';
import { pathRules, WIKI_LIMITS } from './path-rules.js';
import { witnessOf } from './provenance.js';
import type { Context } from './registrations.js';

export interface WikiFolder {
  listing: Listing;
  articles: Article[];
  isDirty: boolean;
  repository: { revision: string; contentFingerprint: string; dirtyAcceptedArticlePaths: string[] };
}

export async function readWiki({ settings }: Context, root: string): Promise<WikiFolder> {
  const listing = await listFiles(root, pathRules(WIKI_LIMITS));
  const witness = await witnessOf(listing, settings.programFolders);
  const articles: Article[] = [];
  for (const file of listing.accepted.filter(({ relativePath }) => isArticlePath(relativePath))) {
    const path = file.relativePath;
    const content = await readListed(root, file);
    if ('reason' in content) {
      articles.push({
        ...readArticle(path, ''),
        metadataError: `It could not be read as text: ${content.reason}.`,
      });
      continue;
    }
    witness.saw(path, content);
    articles.push(readArticle(path, content.text));
  }
  const { revision, contentFingerprint, dirtyPaths } = witness.conclude();
  const dirtyAcceptedArticlePaths = dirtyPaths.filter(isArticlePath);
  return {
    listing,
    articles: withDuplicates(articles),
    isDirty: !revision || dirtyAcceptedArticlePaths.length > 0,
    repository: {
      revision: revision ?? `content-${contentFingerprint.slice(0, 40)}`,
      contentFingerprint,
      dirtyAcceptedArticlePaths,
    },
  };
}

export function wikiPreviewOf({ listing, articles, repository }: WikiFolder): WikiPreview {
  const byStatus = groupBy(articles, ({ status }) => status ?? 'unknown');
  return {
    blocked: false,
    acceptedFileCount: listing.accepted.length,
    skippedFileCount: listing.skipped.length,
    totalArticles: articles.length,
    metadataErrorCount: articles.filter(({ metadataError }) => metadataError).length,
    statusCounts: Object.fromEntries([...byStatus].map(([status, group]) => [status, group.length])),
    revision: repository.revision,
    contentFingerprint: repository.contentFingerprint,
    dirtyAcceptedArticleCount: repository.dirtyAcceptedArticlePaths.length,
  };
}
