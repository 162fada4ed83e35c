export { isArticlePath, readArticle, withDuplicates, type Article } from './articles.js';
export { auditArticles } from './dispositions.js';
export { agreesWithPackage, referencesIn, type SourceReference } from './names.js';
export type { SourceFile, SplitFile } from './split.js';
export type { SourceLocation, SourcePassage, Sources } from './sources.js';
export { createSplitter, type Splitter } from './splitter.js';
export { asNameWord, indexWords, queryWords } from './words.js';
