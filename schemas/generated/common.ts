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

export const Quality = Type.Object(
  {
    format: Type.String(),
    truncated: Type.Boolean(),
    dataLoss: Type.Boolean(),
    contents: Type.Array(Type.String()),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type Quality = Type.Static<typeof Quality>;
