// Generated from schemas/openapi/common.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const Failure = Type.Object({
  success: Type.Literal(false),
  code: Type.String(),
  error: Type.String(),
  requestId: Type.String(),
  details: Type.Optional(Type.Unknown()),
});
export type Failure = Type.Static<typeof Failure>;

export const Cell = Type.Unsafe<string | number | null>({ type: ['string', 'number', 'null'] });
export type Cell = Type.Static<typeof Cell>;

export const Id = Type.String({ pattern: '^[\\w.:@-]{1,200}$' });
export type Id = Type.Static<typeof Id>;

export const Direction = Type.Enum(['lower_is_better', 'higher_is_better', 'neutral']);
export type Direction = Type.Static<typeof Direction>;

export const SkillParams = Type.Record(Type.String(), Type.Unknown());
export type SkillParams = Type.Static<typeof SkillParams>;

export const Subject = Type.Record(Type.String(), Type.String());
export type Subject = Type.Static<typeof Subject>;

export const TraceMetadata = Type.Object(
  {
    appPackage: Type.Optional(Type.String()),
    deviceModel: Type.Optional(Type.String()),
    androidVersion: Type.Optional(Type.String()),
    buildFingerprint: Type.Optional(Type.String()),
    traceDurationMs: Type.Optional(Type.Number()),
    traceSizeBytes: Type.Optional(Type.Integer()),
  },
  { additionalProperties: false },
);
export type TraceMetadata = Type.Static<typeof TraceMetadata>;

export const MappingSummary = Type.Object(
  { filename: Type.String(), sha256: Type.String(), size: Type.Integer(), classCount: Type.Integer() },
  { additionalProperties: false },
);
export type MappingSummary = Type.Static<typeof MappingSummary>;

export const MappingFit = Type.Enum(['good', 'unconfirmed', 'partial', 'none']);
export type MappingFit = Type.Static<typeof MappingFit>;

export const Tags = Type.Record(Type.String(), Type.String());
export type Tags = Type.Static<typeof Tags>;

export const Quality = Type.Object(
  {
    format: Type.String(),
    truncated: Type.Boolean(),
    dataLoss: Type.Boolean(),
    contents: Type.Array(Type.String()),
    mappingFit: Type.Optional(MappingFit),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type Quality = Type.Static<typeof Quality>;
