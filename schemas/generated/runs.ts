// Generated from schemas/openapi/runs.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const RunStatus = Type.Enum(['queued', 'running', 'completed', 'partial', 'failed', 'cancelled']);
export type RunStatus = Type.Static<typeof RunStatus>;

export const RunError = Type.Object(
  { code: Type.String(), message: Type.String() },
  { additionalProperties: false },
);
export type RunError = Type.Static<typeof RunError>;
