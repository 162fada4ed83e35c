// Generated from schemas/openapi/updates.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const Distribution = Type.Enum(['source', 'docker', 'npm']);
export type Distribution = Type.Static<typeof Distribution>;

export const UpdateError = Type.Object(
  {
    code: Type.Enum([
      'network_error',
      'timeout',
      'rate_limited',
      'invalid_response',
      'response_too_large',
      'cache_error',
    ]),
    message: Type.String(),
    at: Type.String({ format: 'date-time' }),
  },
  { additionalProperties: false },
);
export type UpdateError = Type.Static<typeof UpdateError>;

export const UpdateStatus = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    state: Type.Enum([
      'disabled',
      'checking',
      'up_to_date',
      'update_available',
      'ahead',
      'unsupported_channel',
      'error',
    ]),
    checkedAt: Type.Optional(Type.String({ format: 'date-time' })),
    stale: Type.Optional(Type.Boolean()),
    source: Type.Optional(Type.Enum(['github-releases', 'npm-registry'])),
    current: Type.Object(
      {
        distribution: Distribution,
        channel: Type.Literal('stable'),
        version: Type.String(),
        commit: Type.Optional(Type.String()),
        target: Type.Object({ os: Type.String(), arch: Type.String() }, { additionalProperties: false }),
        signingMode: Type.Enum(['source-checkout', 'container', 'npm-registry']),
      },
      { additionalProperties: false },
    ),
    latest: Type.Optional(
      Type.Object(
        {
          version: Type.String(),
          publishedAt: Type.Optional(Type.String({ format: 'date-time' })),
          releaseUrl: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
    action: Type.Optional(
      Type.Object(
        {
          kind: Distribution,
          url: Type.String(),
          command: Type.String(),
          imageTag: Type.Optional(Type.String()),
        },
        { additionalProperties: false },
      ),
    ),
    lastError: Type.Optional(UpdateError),
  },
  { additionalProperties: false },
);
export type UpdateStatus = Type.Static<typeof UpdateStatus>;

export const getUpdateStatus = { operationId: 'getUpdateStatus', response: { '200': UpdateStatus } };

export const checkForUpdate = { operationId: 'checkForUpdate', response: { '200': UpdateStatus } };
