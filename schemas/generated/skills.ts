// Generated from schemas/openapi/skills.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';

export const SkillListing = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    displayName: Type.String(),
    description: Type.String(),
    type: Type.String(),
    keywords: Type.Array(Type.String()),
    tags: Type.Optional(Type.Array(Type.String())),
  },
  { additionalProperties: false },
);
export type SkillListing = Type.Static<typeof SkillListing>;

export const SkillInput = Type.Object({
  name: Type.String(),
  type: Type.Enum(['string', 'number', 'integer', 'boolean', 'timestamp', 'duration', 'array', 'object']),
  required: Type.Optional(Type.Boolean()),
  default: Type.Optional(Type.Unknown()),
  enum: Type.Optional(Type.Array(Type.Unknown())),
  description: Type.Optional(Type.String()),
});
export type SkillInput = Type.Static<typeof SkillInput>;

export const SkillDetail = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    version: Type.String(),
    type: Type.String(),
    meta: Type.Object({
      display_name: Type.String(),
      description: Type.String(),
      tags: Type.Optional(Type.Array(Type.String())),
    }),
    triggers: Type.Optional(
      Type.Object({
        keywords: Type.Optional(
          Type.Union([Type.Array(Type.String()), Type.Record(Type.String(), Type.Array(Type.String()))]),
        ),
        patterns: Type.Optional(Type.Array(Type.String())),
      }),
    ),
    prerequisites: Type.Optional(
      Type.Object({
        modules: Type.Optional(Type.Array(Type.String())),
        required_tables: Type.Optional(Type.Array(Type.String())),
      }),
    ),
    inputs: Type.Array(SkillInput),
    thresholds: Type.Optional(Type.Unknown()),
    output: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
    metrics: Type.Array(
      Type.Object(
        { key: Type.String(), label: Type.String(), unit: Type.String(), direction: common.Direction },
        { additionalProperties: false },
      ),
    ),
    steps: Type.Array(
      Type.Object(
        {
          id: Type.String(),
          name: Type.String(),
          type: Type.String(),
          description: Type.Optional(Type.String()),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SkillDetail = Type.Static<typeof SkillDetail>;

export const Column = Type.Object({
  name: Type.String(),
  label: Type.Optional(Type.String()),
  type: Type.String(),
  unit: Type.Optional(Type.String()),
  format: Type.Optional(Type.String()),
  hidden: Type.Optional(Type.Boolean()),
  clickAction: Type.Optional(Type.String()),
  durationColumn: Type.Optional(Type.String()),
});
export type Column = Type.Static<typeof Column>;

export const Spot = Type.Object(
  {
    ts: Type.String({ pattern: '^\\d{1,19}$' }),
    dur: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
  },
  { additionalProperties: false },
);
export type Spot = Type.Static<typeof Spot>;

export const Diagnostic = Type.Object(
  {
    id: Type.String(),
    severity: Type.Enum(['critical', 'warning', 'info']),
    message: Type.String(),
    suggestions: Type.Optional(Type.Array(Type.String())),
    confidence: Type.Optional(Type.Number()),
    lostMs: Type.Optional(Type.Number()),
    spot: Type.Optional(Spot),
    source: Type.Optional(Type.Literal('ai')),
    evidence: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
    evidenceRefIds: Type.Optional(Type.Array(Type.String())),
  },
  { additionalProperties: false },
);
export type Diagnostic = Type.Static<typeof Diagnostic>;

export const Measurement = Type.Object(
  {
    key: Type.String(),
    label: Type.String(),
    unit: Type.String(),
    direction: common.Direction,
    value: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    missingReason: Type.Optional(Type.String()),
    stepId: Type.String(),
    evidenceRefId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type Measurement = Type.Static<typeof Measurement>;

export const ExpandableData = Type.Array(
  Type.Object(
    { item: Type.Record(Type.String(), Type.Unknown()), result: Type.Record(Type.String(), Type.Unknown()) },
    { additionalProperties: false },
  ),
);
export type ExpandableData = Type.Static<typeof ExpandableData>;

export const TableData = Type.Object(
  {
    columns: Type.Array(Type.String()),
    rows: Type.Array(Type.Array(common.Cell)),
    expandableData: Type.Optional(ExpandableData),
  },
  { additionalProperties: false },
);
export type TableData = Type.Static<typeof TableData>;

export const Figure = Type.Object(
  {
    kind: Type.Enum(['timeline', 'breakdown', 'frames', 'late_frames', 'none']),
    caption: Type.Optional(Type.String({ maxLength: 500 })),
  },
  { additionalProperties: false },
);
export type Figure = Type.Static<typeof Figure>;

export const Display = Type.Object(
  {
    layer: Type.String(),
    format: Type.String(),
    title: Type.String(),
    level: Type.String(),
    columns: Type.Array(Column),
    metadataFields: Type.Optional(Type.Array(Type.String())),
    highlights: Type.Optional(Type.Array(Type.Record(Type.String(), Type.Unknown()))),
    collapsible: Type.Optional(Type.Boolean()),
    defaultCollapsed: Type.Optional(Type.Boolean()),
    figure: Type.Optional(Figure),
  },
  { additionalProperties: false },
);
export type Display = Type.Static<typeof Display>;

export const DataEnvelope = Type.Object(
  {
    meta: Type.Object(
      {
        type: Type.Enum(['skill_result', 'sql_result', 'diagnostic', 'ai_response']),
        version: Type.Literal('2.0.0'),
        source: Type.String(),
        timestamp: Type.Integer(),
        skillId: Type.String(),
        stepId: Type.String(),
        evidenceRefId: Type.String(),
        traceId: Type.Optional(Type.String()),
        traceSide: Type.Optional(Type.Enum(['current', 'reference'])),
        traceSha256: Type.String(),
        mappingSha256: Type.Optional(Type.String()),
        engineVersion: Type.String(),
        sql: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
    data: TableData,
    display: Display,
  },
  { additionalProperties: false },
);
export type DataEnvelope = Type.Static<typeof DataEnvelope>;

export const Section = Type.Object(
  {
    title: Type.String(),
    level: Type.String(),
    format: Type.String(),
    data: Type.Array(Type.Record(Type.String(), common.Cell)),
    rowCount: Type.Integer(),
    columns: Type.Array(Type.String()),
    columnDefinitions: Type.Array(Column),
    sql: Type.Optional(Type.String()),
    expandableData: Type.Optional(ExpandableData),
    evidenceRefId: Type.String(),
  },
  { additionalProperties: false },
);
export type Section = Type.Static<typeof Section>;

export const DisplayResult = Type.Object(
  {
    stepId: Type.String(),
    title: Type.String(),
    level: Type.String(),
    format: Type.String(),
    data: TableData,
    columnDefinitions: Type.Array(Column),
  },
  { additionalProperties: false },
);
export type DisplayResult = Type.Static<typeof DisplayResult>;

export const SkillRun = Type.Object(
  {
    skillId: Type.String(),
    skillName: Type.String(),
    success: Type.Boolean(),
    summary: Type.String(),
    aiSummary: Type.Optional(Type.String()),
    subject: common.Subject,
    traceMetadata: common.TraceMetadata,
    metrics: Type.Array(Measurement),
    diagnostics: Type.Array(Diagnostic),
    traceId: Type.Optional(Type.String()),
    quality: common.Quality,
    executionTimeMs: Type.Number(),
    cached: Type.Boolean(),
    sections: Type.Record(Type.String(), Section),
    displayResults: Type.Array(DisplayResult),
    envelopes: Type.Array(DataEnvelope),
  },
  { additionalProperties: false },
);
export type SkillRun = Type.Static<typeof SkillRun>;

export const NoSkillMatch = Type.Object(
  {
    success: Type.Literal(false),
    skillId: Type.Null(),
    traceId: Type.String(),
    summary: Type.String(),
    diagnostics: Type.Array(Diagnostic),
    sections: Type.Record(Type.String(), Type.Unknown(), { maxProperties: 0 }),
    displayResults: Type.Array(Type.Unknown(), { maxItems: 0 }),
  },
  { additionalProperties: false },
);
export type NoSkillMatch = Type.Static<typeof NoSkillMatch>;

export const Intent = Type.Object(
  {
    matched: Type.Boolean(),
    skillId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    skillName: Type.Optional(Type.String()),
    skillDescription: Type.Optional(Type.String()),
    message: Type.Optional(Type.String()),
    candidates: Type.Optional(
      Type.Array(
        Type.Object(
          { skillId: Type.String(), score: Type.Number(), triggers: Type.Array(Type.String()) },
          { additionalProperties: false },
        ),
      ),
    ),
  },
  { additionalProperties: false },
);
export type Intent = Type.Static<typeof Intent>;

export const Vendor = Type.Object(
  {
    vendor: Type.Enum([
      'harmonyos',
      'oppo',
      'vivo',
      'xiaomi',
      'honor',
      'transsion',
      'mtk',
      'qualcomm',
      'samsung',
      'aosp',
      'unknown',
    ]),
    confidence: Type.Number({ minimum: 0, maximum: 1 }),
    reason: Type.String(),
    evidenceRefId: Type.String(),
  },
  { additionalProperties: false },
);
export type Vendor = Type.Static<typeof Vendor>;

export const listSkills = {
  operationId: 'listSkills',
  response: {
    '200': Type.Object(
      { skills: Type.Array(SkillListing), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const getSkill = {
  operationId: 'getSkill',
  params: Type.Object({ skillId: Type.String() }),
  response: { '200': SkillDetail },
};

export const executeSkill = {
  operationId: 'executeSkill',
  params: Type.Object({ skillId: Type.String() }),
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    params: Type.Optional(common.SkillParams),
  }),
  response: { '200': SkillRun },
};

export const analyzeWithSkill = {
  operationId: 'analyzeWithSkill',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    question: Type.Optional(Type.String({ maxLength: 2000 })),
    skillId: Type.Optional(Type.String({ maxLength: 200 })),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    params: Type.Optional(common.SkillParams),
  }),
  response: { '200': Type.Union([SkillRun, NoSkillMatch]) },
};

export const detectIntent = {
  operationId: 'detectIntent',
  body: Type.Object({ question: Type.String({ minLength: 1, maxLength: 2000 }) }),
  response: { '200': Intent },
};

export const detectVendor = {
  operationId: 'detectVendor',
  body: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  response: { '200': Vendor },
};
