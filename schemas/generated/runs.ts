// Generated from schemas/openapi/runs.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const RunStatus = Type.Enum(['queued', 'running', 'completed', 'partial', 'failed', 'cancelled']);
export type RunStatus = Type.Static<typeof RunStatus>;

export const RunError = Type.Object(
  { code: Type.String(), message: Type.String() },
  { additionalProperties: false },
);
export type RunError = Type.Static<typeof RunError>;

export const LifeEvent = Type.Union([
  Type.Object({
    event: Type.Literal('run_queued'),
    data: Type.Object({ runId: Type.String() }, { additionalProperties: false }),
  }),
  Type.Object({
    event: Type.Literal('run_started'),
    data: Type.Object({ runId: Type.String(), attempt: Type.Integer() }, { additionalProperties: false }),
  }),
  Type.Object({
    event: Type.Enum(['run_completed', 'run_failed', 'run_cancelled']),
    data: Type.Object(
      { runId: Type.String(), status: RunStatus, error: Type.Optional(RunError) },
      { additionalProperties: false },
    ),
  }),
]);
export type LifeEvent = Type.Static<typeof LifeEvent>;

export const TraceFinishedEvent = Type.Object({
  event: Type.Literal('trace_finished'),
  data: Type.Object(
    {
      runId: Type.String(),
      ordinal: Type.Integer(),
      traceId: Type.String(),
      status: Type.Enum(['completed', 'failed']),
      error: Type.Optional(Type.String()),
      finished: Type.Integer(),
      total: Type.Integer(),
    },
    { additionalProperties: false },
  ),
});
export type TraceFinishedEvent = Type.Static<typeof TraceFinishedEvent>;
