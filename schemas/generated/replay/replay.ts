// Generated from schemas/openapi/replay/replay.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const ReplayCategory = Type.Enum(['messages', 'tools', 'configuration', 'files', 'runtime']);
export type ReplayCategory = Type.Static<typeof ReplayCategory>;

export const ReplayHash = Type.String({ pattern: '^[a-f0-9]{64}$' });
export type ReplayHash = Type.Static<typeof ReplayHash>;

export const ReplayCounts = Type.Record(Type.String(), Type.Integer({ minimum: 1 }));
export type ReplayCounts = Type.Static<typeof ReplayCounts>;

export const ReplayExamples = Type.Array(Type.String(), { maxItems: 10 });
export type ReplayExamples = Type.Static<typeof ReplayExamples>;

export const ReplaySession = Type.Object(
  { harness: Type.String(), session_id: Type.String() },
  { additionalProperties: false },
);
export type ReplaySession = Type.Static<typeof ReplaySession>;

export const ReplayLog = Type.Object(
  {
    filename: Type.String(),
    harness: Type.Enum(['claude', 'codex']),
    status: Type.Enum(['ok', 'partial']),
    records: Type.Integer(),
    unknown_lines: Type.Integer(),
    unreadable_lines: Type.Integer(),
    redactions: Type.Integer(),
  },
  { additionalProperties: false },
);
export type ReplayLog = Type.Static<typeof ReplayLog>;

export const ReplayImport = Type.Object(
  {
    success: Type.Literal(true),
    run: Type.Object(
      { id: Type.String(), sessions: Type.Array(ReplaySession) },
      { additionalProperties: false },
    ),
    added_records: Type.Integer(),
    logs: Type.Array(ReplayLog),
  },
  { additionalProperties: false },
);
export type ReplayImport = Type.Static<typeof ReplayImport>;

export const ReplayListedRecord = Type.Object(
  {
    id: Type.String(),
    category: ReplayCategory,
    kind: Type.String(),
    label: Type.String(),
    excerpt: Type.String(),
    bytes: Type.Integer(),
    harness: Type.Optional(Type.String()),
    session_id: Type.Optional(Type.String()),
    status: Type.Optional(Type.String()),
    revision_key: Type.Optional(Type.String()),
    invocation: Type.Optional(Type.String()),
    evidence_id: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type ReplayListedRecord = Type.Static<typeof ReplayListedRecord>;

export const ReplayRecordPage = Type.Object(
  {
    success: Type.Literal(true),
    records: Type.Array(ReplayListedRecord),
    nextCursor: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type ReplayRecordPage = Type.Static<typeof ReplayRecordPage>;

export const ReplayRequest = Type.Object(
  {
    run: Type.String({ minLength: 1, maxLength: 512 }),
    scope: Type.Enum(['whole_run', 'session']),
    harness: Type.Optional(Type.String({ minLength: 1, maxLength: 128 })),
    session_id: Type.Optional(Type.String({ minLength: 1, maxLength: 512 })),
    exclude_records: Type.Optional(
      Type.Array(Type.String({ minLength: 1, maxLength: 1024 }), { maxItems: 4096 }),
    ),
    exclude_categories: Type.Optional(Type.Array(ReplayCategory, { maxItems: 5 })),
  },
  { additionalProperties: false },
);
export type ReplayRequest = Type.Static<typeof ReplayRequest>;

export const ReplaySelection = Type.Object(
  {
    run_id: Type.String(),
    scope: Type.Enum(['whole_run', 'session']),
    harness: Type.Optional(Type.String()),
    session_id: Type.Optional(Type.String()),
    exclude_records: Type.Optional(Type.Array(Type.String(), { maxItems: 4096 })),
    exclude_categories: Type.Optional(Type.Array(ReplayCategory, { maxItems: 5 })),
  },
  { additionalProperties: false },
);
export type ReplaySelection = Type.Static<typeof ReplaySelection>;

export const ReplayFile = Type.Object(
  { path: Type.String(), sha256: ReplayHash, bytes: Type.Integer({ minimum: 0 }) },
  { additionalProperties: false },
);
export type ReplayFile = Type.Static<typeof ReplayFile>;

export const ReplayWarning = Type.Object(
  {
    code: Type.Literal('same_content_in_retained_record'),
    content_sha256: ReplayHash,
    included_records: ReplayExamples,
    excluded_records: ReplayExamples,
    included_count: Type.Integer({ minimum: 1 }),
    excluded_count: Type.Integer({ minimum: 1 }),
  },
  { additionalProperties: false },
);
export type ReplayWarning = Type.Static<typeof ReplayWarning>;

export const ReplaySelectionSummary = Type.Object(
  {
    selection: ReplaySelection,
    included_records: Type.Integer({ minimum: 0 }),
    excluded_records: Type.Integer({ minimum: 0 }),
    exclusion_reasons: ReplayCounts,
    warning_count: Type.Integer({ minimum: 0 }),
    warnings: Type.Optional(Type.Array(ReplayWarning, { maxItems: 100 })),
  },
  { additionalProperties: false },
);
export type ReplaySelectionSummary = Type.Static<typeof ReplaySelectionSummary>;

export const ReplayContents = Type.Object(
  {
    sessions: Type.Integer({ minimum: 0 }),
    context_entries: Type.Integer({ minimum: 0 }),
    latest_context_entries: Type.Integer({ minimum: 0 }),
    context_body_refs: Type.Integer({ minimum: 0 }),
    context_raw_refs: Type.Integer({ minimum: 0 }),
    indexed_sources: ReplayCounts,
  },
  { additionalProperties: false },
);
export type ReplayContents = Type.Static<typeof ReplayContents>;

export const ReplayInventory = Type.Object(
  {
    schema_version: Type.Literal('agentprovenance.replay_inventory/v1'),
    run_id: Type.String(),
    scope: Type.Enum(['whole_run', 'session']),
    created_at: Type.String({ format: 'date-time' }),
    commit: Type.String(),
    signed: Type.Literal(false),
    events: Type.Integer({ minimum: 0 }),
    contents: ReplayContents,
    record_selection: ReplayFile,
    selection_summary: ReplaySelectionSummary,
    analysis_omissions: Type.Optional(ReplayCounts),
    files: Type.Array(ReplayFile),
    bytes_excluding_inventory: Type.Integer({ minimum: 0 }),
  },
  { additionalProperties: false },
);
export type ReplayInventory = Type.Static<typeof ReplayInventory>;

export const QuotedPassage = Type.Object(
  {
    text: Type.String(),
    length: Type.Integer({ minimum: 32 }),
    excluded_records: ReplayExamples,
    included_records: ReplayExamples,
  },
  { additionalProperties: false },
);
export type QuotedPassage = Type.Static<typeof QuotedPassage>;

export const ReplayPreview = Type.Object(
  {
    schema_version: Type.Literal('agentprovenance.replay_preview/v1'),
    id: Type.String({ pattern: '^[a-f0-9]{48}$' }),
    expires_at: Type.String({ format: 'date-time' }),
    inventory: ReplayInventory,
    inventory_sha256: ReplayHash,
    zip_bytes: Type.Integer({ minimum: 0 }),
    zip_sha256: ReplayHash,
    quoted_passages: Type.Array(QuotedPassage, { maxItems: 1000 }),
    unlisted_quotations: Type.Integer({ minimum: 0 }),
  },
  { additionalProperties: false },
);
export type ReplayPreview = Type.Static<typeof ReplayPreview>;

export const importReplayLogs = { operationId: 'importReplayLogs', response: { '201': ReplayImport } };

export const deleteReplayImport = {
  operationId: 'deleteReplayImport',
  params: Type.Object({ run: Type.String() }),
};

export const listReplayRecords = {
  operationId: 'listReplayRecords',
  params: Type.Object({ run: Type.String() }),
  querystring: Type.Object({
    harness: Type.Optional(Type.String({ maxLength: 128 })),
    session_id: Type.Optional(Type.String({ maxLength: 512 })),
    category: Type.Optional(ReplayCategory),
    limit: Type.Integer({ minimum: 1, maximum: 1000, default: 50 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: { '200': ReplayRecordPage },
};

export const prepareTeamReplayPreview = {
  operationId: 'prepareTeamReplayPreview',
  headers: Type.Object({ 'x-agentprov-export': Type.Literal('1') }),
  body: ReplayRequest,
};

export const readTeamReplayPreview = {
  operationId: 'readTeamReplayPreview',
  params: Type.Object({ id: Type.String() }),
};

export const discardTeamReplayPreview = {
  operationId: 'discardTeamReplayPreview',
  params: Type.Object({ id: Type.String() }),
  headers: Type.Object({ 'x-agentprov-export': Type.Literal('1') }),
};

export const downloadTeamReplayArchive = {
  operationId: 'downloadTeamReplayArchive',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({ inventory: Type.Optional(Type.String()) }),
};

export const inspectTeamReplayFile = {
  operationId: 'inspectTeamReplayFile',
  params: Type.Object({ id: Type.String(), file: Type.String() }),
};

export const inspectTeamReplayFileInFolder = {
  operationId: 'inspectTeamReplayFileInFolder',
  params: Type.Object({ id: Type.String(), folder: Type.String(), file: Type.String() }),
};
