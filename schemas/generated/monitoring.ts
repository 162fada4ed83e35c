// Generated from schemas/openapi/monitoring.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const getHealth = {
  operationId: 'getHealth',
  response: {
    '200': Type.Object(
      { status: Type.Literal('OK'), version: Type.String() },
      { additionalProperties: false },
    ),
  },
};

export const getReadiness = {
  operationId: 'getReadiness',
  response: { '200': Type.Object({ status: Type.Literal('OK') }, { additionalProperties: false }) },
};

export const getPrometheusMetrics = { operationId: 'getPrometheusMetrics' };

export const getContract = {
  operationId: 'getContract',
  response: { '200': Type.Record(Type.String(), Type.Unknown()) },
};
