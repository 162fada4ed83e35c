// Generated from schemas/openapi/knowledge/codebases.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const SourceText = Type.String({ pattern: '^[^\\u0000-\\u001f]{0,1024}$' });
export type SourceText = Type.Static<typeof SourceText>;

export const SourceRootPath = Type.String({ pattern: '^[^\\u0000-\\u001f]{1,1024}$' });
export type SourceRootPath = Type.Static<typeof SourceRootPath>;

export const SourceLanguage = Type.Enum(['java', 'kotlin', 'c', 'cpp', 'rust', 'go', 'py', 'unknown']);
export type SourceLanguage = Type.Static<typeof SourceLanguage>;

export const CodebaseKind = Type.Enum(['app_source', 'aosp', 'kernel_source', 'oem_sdk']);
export type CodebaseKind = Type.Static<typeof CodebaseKind>;

export const RootAuthorization = Type.Enum(['configured_allowlist', 'native_picker']);
export type RootAuthorization = Type.Static<typeof RootAuthorization>;

export const LineRange = Type.Object(
  { start: Type.Integer(), end: Type.Integer() },
  { additionalProperties: false },
);
export type LineRange = Type.Static<typeof LineRange>;

export const PickerCapability = Type.Object(
  {
    available: Type.Boolean(),
    platform: Type.String(),
    provider: Type.Optional(Type.Enum(['macos', 'windows', 'windows_wsl', 'zenity', 'kdialog'])),
    reason: Type.Optional(
      Type.Enum([
        'unsupported_distribution',
        'enterprise_mode',
        'non_loopback_bind',
        'no_graphical_session',
        'no_supported_dialog',
        'remote_request',
      ]),
    ),
  },
  { additionalProperties: false },
);
export type PickerCapability = Type.Static<typeof PickerCapability>;

export const CodebasePreview = Type.Object(
  {
    blocked: Type.Boolean(),
    blockedReason: Type.Optional(
      Type.Enum([
        'root_not_found',
        'root_outside_allowlist',
        'codebase_root_realpath_drift',
        'too_many_files',
        'too_many_paths',
        'total_bytes_exceeded',
      ]),
    ),
    acceptedFileCount: Type.Integer(),
    skippedFileCount: Type.Integer(),
    acceptedFiles: Type.Array(
      Type.Object(
        { relativePath: Type.String(), sizeBytes: Type.Integer() },
        { additionalProperties: false },
      ),
    ),
    skippedFiles: Type.Array(
      Type.Object(
        {
          relativePath: Type.String(),
          reason: Type.Enum([
            'excluded',
            'extension_not_allowed',
            'file_too_large',
            'symlink_outside_root',
            'unreadable',
          ]),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type CodebasePreview = Type.Static<typeof CodebasePreview>;

export const CodebaseRegistration = Type.Object({
  rootPath: SourceRootPath,
  directorySelectionId: Type.Optional(SourceText),
  kind: Type.Optional(CodebaseKind),
  displayName: Type.Optional(SourceText),
  commitHash: Type.Optional(SourceText),
  vendor: Type.Optional(SourceText),
  buildId: Type.Optional(SourceText),
  licenseTag: Type.Optional(SourceText),
  pathFilters: Type.Optional(Type.Array(SourceText, { maxItems: 128 })),
  excludeGlobs: Type.Optional(Type.Array(SourceText, { maxItems: 128 })),
  symbolMapPaths: Type.Optional(Type.Array(SourceText, { maxItems: 128 })),
  sendToProvider: Type.Optional(Type.Boolean()),
});
export type CodebaseRegistration = Type.Static<typeof CodebaseRegistration>;

export const CodebaseSummary = Type.Object(
  {
    codebaseId: Type.String(),
    kind: CodebaseKind,
    rootAuthorization: RootAuthorization,
    lifecycleState: Type.Enum(['active', 'deleting']),
    displayName: Type.String(),
    commitHash: Type.Optional(Type.String()),
    vendor: Type.Optional(Type.String()),
    buildId: Type.Optional(Type.String()),
    eligibleForSendToProvider: Type.Boolean(),
    indexGeneration: Type.Integer(),
    activeGeneration: Type.Optional(Type.String()),
    contentFingerprint: Type.Optional(Type.String()),
    indexedRevision: Type.Optional(Type.String()),
    indexedDirty: Type.Optional(Type.Boolean()),
    commitProvenance: Type.Optional(Type.Enum(['clean_git_revision', 'dirty_git_worktree', 'content_only'])),
    lastIngestAt: Type.Optional(Type.Integer()),
    lastIngestStatus: Type.Optional(Type.Enum(['ok', 'partial', 'failed', 'blocked_by_security'])),
    lastIngestError: Type.Optional(Type.String()),
    chunkCount: Type.Integer(),
    blockedFileCount: Type.Integer(),
    redactionHitCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type CodebaseSummary = Type.Static<typeof CodebaseSummary>;

export const Codebase = Type.Object(
  {
    codebaseId: Type.String(),
    kind: CodebaseKind,
    lifecycleState: Type.Enum(['active', 'deleting']),
    displayName: Type.String(),
    commitHash: Type.Optional(Type.String()),
    vendor: Type.Optional(Type.String()),
    buildId: Type.Optional(Type.String()),
    eligibleForSendToProvider: Type.Boolean(),
    indexGeneration: Type.Integer(),
    activeGeneration: Type.Optional(Type.String()),
    contentFingerprint: Type.Optional(Type.String()),
    indexedRevision: Type.Optional(Type.String()),
    indexedDirty: Type.Optional(Type.Boolean()),
    commitProvenance: Type.Optional(Type.Enum(['clean_git_revision', 'dirty_git_worktree', 'content_only'])),
    lastIngestAt: Type.Optional(Type.Integer()),
    lastIngestStatus: Type.Optional(Type.Enum(['ok', 'partial', 'failed', 'blocked_by_security'])),
    lastIngestError: Type.Optional(Type.String()),
    chunkCount: Type.Integer(),
    blockedFileCount: Type.Integer(),
    redactionHitCount: Type.Integer(),
    pathFilters: Type.Optional(Type.Array(Type.String())),
    excludeGlobs: Type.Optional(Type.Array(Type.String())),
    licenseTag: Type.Optional(Type.String()),
    tenantId: Type.String(),
    workspaceId: Type.String(),
    userId: Type.String(),
    createdAt: Type.Integer(),
    updatedAt: Type.Integer(),
    consent: Type.Object(
      {
        sendToProvider: Type.Boolean(),
        consentedAt: Type.Integer(),
        consentedBy: Type.String(),
        consentHash: Type.String(),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type Codebase = Type.Static<typeof Codebase>;

export const CodebaseAudit = Type.Object(
  {
    codebaseId: Type.String(),
    kind: CodebaseKind,
    rootAuthorization: RootAuthorization,
    indexGeneration: Type.Integer(),
    activeGeneration: Type.Optional(Type.String()),
    contentFingerprint: Type.Optional(Type.String()),
    indexedRevision: Type.Optional(Type.String()),
    indexedDirty: Type.Optional(Type.Boolean()),
    commitProvenance: Type.Optional(Type.Enum(['clean_git_revision', 'dirty_git_worktree', 'content_only'])),
    lastIngestAt: Type.Optional(Type.Integer()),
    lastIngestStatus: Type.Optional(Type.Enum(['ok', 'partial', 'failed', 'blocked_by_security'])),
    lastIngestError: Type.Optional(Type.String()),
    chunkCount: Type.Integer(),
    blockedFileCount: Type.Integer(),
    redactionHitCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type CodebaseAudit = Type.Static<typeof CodebaseAudit>;

export const ReindexOptions = Type.Object({
  pathPrefix: Type.Optional(SourceText),
  maxChunkChars: Type.Optional(Type.Integer({ minimum: 100, maximum: 65536 })),
  maxChunks: Type.Optional(Type.Integer({ minimum: 1, maximum: 20000 })),
});
export type ReindexOptions = Type.Static<typeof ReindexOptions>;

export const ReindexResult = Type.Object(
  {
    codebaseId: Type.String(),
    filesProcessed: Type.Integer(),
    chunksAdded: Type.Integer(),
    chunksSkipped: Type.Integer(),
    blockedFileCount: Type.Integer(),
    redactionHitCount: Type.Integer(),
    errors: Type.Array(
      Type.Object({ filePath: Type.String(), reason: Type.String() }, { additionalProperties: false }),
    ),
  },
  { additionalProperties: false },
);
export type ReindexResult = Type.Static<typeof ReindexResult>;

export const SymbolResolution = Type.Object(
  {
    success: Type.Boolean(),
    query: Type.String(),
    candidates: Type.Array(
      Type.Object(
        {
          chunkId: Type.String(),
          codebaseId: Type.String(),
          filePath: Type.String(),
          lineRange: LineRange,
          symbol: Type.Optional(Type.String()),
          language: SourceLanguage,
          line: Type.Integer(),
          confidence: Type.Enum(['exact', 'file', 'text']),
        },
        { additionalProperties: false },
      ),
    ),
    degradedReason: Type.Optional(Type.Enum(['no_match', 'missing_build_id', 'symbol_only_low_confidence'])),
  },
  { additionalProperties: false },
);
export type SymbolResolution = Type.Static<typeof SymbolResolution>;

export const CodebaseExcerpt = Type.Object(
  {
    chunkId: Type.String(),
    codebaseId: Type.String(),
    filePath: Type.String(),
    lineRange: LineRange,
    symbol: Type.Optional(Type.String()),
    language: SourceLanguage,
    text: Type.String(),
    truncated: Type.Boolean(),
  },
  { additionalProperties: false },
);
export type CodebaseExcerpt = Type.Static<typeof CodebaseExcerpt>;

export const listCodebases = {
  operationId: 'listCodebases',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), featureEnabled: Type.Boolean(), codebases: Type.Array(CodebaseSummary) },
      { additionalProperties: false },
    ),
  },
};

export const getDirectoryPicker = {
  operationId: 'getDirectoryPicker',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), capability: PickerCapability },
      { additionalProperties: false },
    ),
  },
};

export const pickDirectory = {
  operationId: 'pickDirectory',
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        selected: Type.Boolean(),
        cancelled: Type.Optional(Type.Literal(true)),
        rootPath: Type.Optional(Type.String()),
        directorySelectionId: Type.Optional(Type.String()),
        displayNameSuggestion: Type.Optional(Type.String()),
        expiresAt: Type.Optional(Type.Integer()),
      },
      { additionalProperties: false },
    ),
  },
};

export const previewCodebase = {
  operationId: 'previewCodebase',
  body: Type.Object({ rootPath: SourceRootPath, directorySelectionId: Type.Optional(SourceText) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), preview: CodebasePreview },
      { additionalProperties: false },
    ),
  },
};

export const registerCodebase = {
  operationId: 'registerCodebase',
  body: CodebaseRegistration,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), codebase: Codebase, preview: CodebasePreview },
      { additionalProperties: false },
    ),
  },
};

export const getCodebase = {
  operationId: 'getCodebase',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), codebase: Codebase }, { additionalProperties: false }),
  },
};

export const deleteCodebase = {
  operationId: 'deleteCodebase',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        codebaseId: Type.String(),
        removedChunkCount: Type.Integer(),
        alreadyDeleted: Type.Optional(Type.Literal(true)),
      },
      { additionalProperties: false },
    ),
  },
};

export const reindexCodebase = {
  operationId: 'reindexCodebase',
  params: Type.Object({ id: Type.String() }),
  body: ReindexOptions,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), result: ReindexResult },
      { additionalProperties: false },
    ),
  },
};

export const resolveCodebaseSymbol = {
  operationId: 'resolveCodebaseSymbol',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({
    symbol: Type.Optional(SourceText),
    query: Type.Optional(SourceText),
    topK: Type.Integer({ minimum: 1, maximum: 100, default: 5 }),
    buildId: Type.Optional(SourceText),
    filePath: Type.Optional(SourceText),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), result: SymbolResolution },
      { additionalProperties: false },
    ),
  },
};

export const getCodebaseExcerpt = {
  operationId: 'getCodebaseExcerpt',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({
    chunkId: Type.String(),
    maxLines: Type.Integer({ minimum: 1, maximum: 80, default: 20 }),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), excerpt: CodebaseExcerpt },
      { additionalProperties: false },
    ),
  },
};

export const auditCodebase = {
  operationId: 'auditCodebase',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), audit: CodebaseAudit },
      { additionalProperties: false },
    ),
  },
};

export const setCodebaseConsent = {
  operationId: 'setCodebaseConsent',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object({ sendToProvider: Type.Boolean() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), codebase: Codebase }, { additionalProperties: false }),
  },
};
