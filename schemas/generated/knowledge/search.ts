// Generated from schemas/openapi/knowledge/search.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as codebases from './codebases.js';

export const RagKind = Type.Enum([
  'androidperformance.com',
  'aosp',
  'oem_sdk',
  'project_memory',
  'world_memory',
  'case_library',
  'app_source',
  'kernel_source',
  'android_internals_wiki',
]);
export type RagKind = Type.Static<typeof RagKind>;

export const RagKindStats = Type.Object(
  { chunkCount: Type.Integer(), lastIndexedAt: Type.Optional(Type.Integer()) },
  { additionalProperties: false },
);
export type RagKindStats = Type.Static<typeof RagKindStats>;

export const RagChunk = Type.Object(
  {
    chunkId: Type.String(),
    kind: RagKind,
    uri: Type.String(),
    snippetHash: Type.String(),
    snippetLength: Type.Integer(),
    license: Type.Optional(Type.String()),
    indexedAt: Type.Optional(Type.Integer()),
    filePath: Type.String(),
    lineRange: codebases.LineRange,
    symbol: Type.Optional(Type.String()),
    language: codebases.SourceLanguage,
    commitHash: Type.Optional(Type.String()),
    vendor: Type.Optional(Type.String()),
    buildId: Type.Optional(Type.String()),
    codebaseId: Type.String(),
    sourceGeneration: Type.String(),
    registryOrigin: Type.Literal('codebase_registry'),
  },
  { additionalProperties: false },
);
export type RagChunk = Type.Static<typeof RagChunk>;

export const RagSearch = Type.Object({
  query: Type.String({ minLength: 1, maxLength: 8192 }),
  topK: Type.Optional(Type.Integer({ minimum: 1, maximum: 100 })),
  kinds: Type.Optional(Type.Array(RagKind, { maxItems: 100 })),
  codebaseIds: Type.Optional(Type.Array(codebases.SourceText, { maxItems: 100 })),
  languages: Type.Optional(Type.Array(codebases.SourceLanguage, { maxItems: 100 })),
  vendor: Type.Optional(codebases.SourceText),
  buildId: Type.Optional(codebases.SourceText),
  pathPrefix: Type.Optional(codebases.SourceText),
  symbolExact: Type.Optional(codebases.SourceText),
  filePathExact: Type.Optional(codebases.SourceText),
});
export type RagSearch = Type.Static<typeof RagSearch>;

export const RagSearchResult = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    source: Type.String(),
    createdAt: Type.Integer(),
    query: Type.String(),
    results: Type.Array(
      Type.Object(
        { chunkId: Type.String(), score: Type.Number(), chunk: RagChunk },
        { additionalProperties: false },
      ),
    ),
    probed: Type.Array(RagKind),
    retrievedAt: Type.Integer(),
    unsupportedReason: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type RagSearchResult = Type.Static<typeof RagSearchResult>;

export const getRagStats = {
  operationId: 'getRagStats',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), stats: Type.Record(Type.String(), RagKindStats) },
      { additionalProperties: false },
    ),
  },
};

export const getRagChunk = {
  operationId: 'getRagChunk',
  params: Type.Object({ chunkId: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), chunk: RagChunk }, { additionalProperties: false }),
  },
};

export const deleteRagChunk = {
  operationId: 'deleteRagChunk',
  params: Type.Object({ chunkId: Type.String() }),
};

export const searchRag = {
  operationId: 'searchRag',
  body: RagSearch,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), result: RagSearchResult },
      { additionalProperties: false },
    ),
  },
};
