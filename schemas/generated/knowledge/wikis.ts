// Generated from schemas/openapi/knowledge/wikis.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as codebases from './codebases.js';

export const WikiPreview = Type.Object(
  {
    blocked: Type.Literal(false),
    acceptedFileCount: Type.Integer(),
    skippedFileCount: Type.Integer(),
    totalArticles: Type.Integer(),
    metadataErrorCount: Type.Integer(),
    statusCounts: Type.Record(Type.String(), Type.Integer()),
    revision: Type.String(),
    contentFingerprint: Type.String(),
    dirtyAcceptedArticleCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type WikiPreview = Type.Static<typeof WikiPreview>;

export const WikiRegistration = Type.Object({
  rootPath: codebases.SourceRootPath,
  rightsAcknowledged: Type.Literal(true),
  sendToProvider: Type.Boolean(),
  displayName: Type.Optional(codebases.SourceText),
});
export type WikiRegistration = Type.Static<typeof WikiRegistration>;

export const WikiSource = Type.Object(
  {
    sourceId: Type.String(),
    kind: Type.Literal('android_internals_wiki'),
    displayName: Type.String(),
    revision: Type.String(),
    contentFingerprint: Type.String(),
    dirty: Type.Boolean(),
    license: Type.Literal('CC-BY-NC-SA-4.0'),
    rightsAcknowledged: Type.Literal(true),
    rightsAcknowledgedAt: Type.Integer(),
    sendToProvider: Type.Boolean(),
    consentedBy: Type.String(),
    consentedAt: Type.Optional(Type.Integer()),
    indexGeneration: Type.Integer(),
    activeGeneration: Type.Optional(Type.String()),
    indexedArticleCount: Type.Optional(Type.Integer()),
    indexedChunkCount: Type.Optional(Type.Integer()),
  },
  { additionalProperties: false },
);
export type WikiSource = Type.Static<typeof WikiSource>;

export const WikiReindexResult = Type.Object(
  {
    sourceId: Type.String(),
    generation: Type.String(),
    revision: Type.String(),
    contentFingerprint: Type.String(),
    dirtyAcceptedArticlePaths: Type.Array(Type.String()),
    indexedArticleCount: Type.Integer(),
    indexedChunkCount: Type.Integer(),
    cleanup: Type.Object(
      { status: Type.Enum(['completed', 'failed']), removedChunkCount: Type.Integer() },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type WikiReindexResult = Type.Static<typeof WikiReindexResult>;

export const WikiDisposition = Type.Enum([
  'metadata_error',
  'duplicate_or_superseded',
  'non_perfetto',
  'explanation_only',
  'validated_trace_skill',
  'candidate_skill_match',
  'deferred_missing_schema_or_fixture',
]);
export type WikiDisposition = Type.Static<typeof WikiDisposition>;

export const WikiAuditRow = Type.Object(
  {
    relativePath: Type.String(),
    title: Type.Optional(Type.String()),
    status: Type.Optional(Type.String()),
    retrievalEligible: Type.Boolean(),
    disposition: WikiDisposition,
    reason: Type.String(),
    candidateSkillIds: Type.Array(Type.String()),
    validatedAssertionRefs: Type.Array(Type.String()),
    matchedDomainIds: Type.Optional(Type.Array(Type.String())),
    duplicateOf: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type WikiAuditRow = Type.Static<typeof WikiAuditRow>;

export const WikiAudit = Type.Object(
  {
    repository: Type.Object(
      {
        revision: Type.String(),
        contentFingerprint: Type.String(),
        dirtyAcceptedArticlePaths: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
    report: Type.Object(
      {
        totalArticles: Type.Integer(),
        rows: Type.Array(WikiAuditRow),
        counts: Type.Record(Type.String(), Type.Integer()),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type WikiAudit = Type.Static<typeof WikiAudit>;

export const previewWiki = {
  operationId: 'previewWiki',
  body: Type.Object({ rootPath: codebases.SourceRootPath }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), preview: WikiPreview },
      { additionalProperties: false },
    ),
  },
};

export const listWikis = {
  operationId: 'listWikis',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), sources: Type.Array(WikiSource) },
      { additionalProperties: false },
    ),
  },
};

export const registerWiki = {
  operationId: 'registerWiki',
  body: WikiRegistration,
  response: {
    '200': Type.Object({ success: Type.Literal(true), source: WikiSource }, { additionalProperties: false }),
  },
};

export const reindexWiki = {
  operationId: 'reindexWiki',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), result: WikiReindexResult },
      { additionalProperties: false },
    ),
  },
};

export const auditWiki = {
  operationId: 'auditWiki',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), audit: WikiAudit }, { additionalProperties: false }),
  },
};

export const setWikiConsent = {
  operationId: 'setWikiConsent',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object({ sendToProvider: Type.Boolean() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), source: WikiSource }, { additionalProperties: false }),
  },
};

export const clearWikiIndex = {
  operationId: 'clearWikiIndex',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), removedChunkCount: Type.Integer(), source: WikiSource },
      { additionalProperties: false },
    ),
  },
};
