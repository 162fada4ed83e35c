// Generated from schemas/openapi/agent/strategies.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const reloadStrategies = {
  operationId: 'reloadStrategies',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), reloadedAt: Type.String(), strategyIds: Type.Array(Type.String()) },
      { additionalProperties: false },
    ),
  },
};
