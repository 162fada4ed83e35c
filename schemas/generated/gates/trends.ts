// Generated from schemas/openapi/gates/trends.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from '../common.js';
import * as builds from './builds.js';

export const TrendPoint = Type.Object(
  {
    buildId: Type.String(),
    commit: Type.String(),
    createdAt: Type.Integer(),
    accepted: Type.Boolean(),
    n: Type.Integer(),
    median: Type.Number(),
  },
  { additionalProperties: false },
);
export type TrendPoint = Type.Static<typeof TrendPoint>;

export const ChangePoint = Type.Object(
  {
    index: Type.Integer(),
    buildId: Type.String(),
    commit: Type.String(),
    before: Type.Number(),
    after: Type.Number(),
    delta: Type.Number(),
    deltaPct: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
  },
  { additionalProperties: false },
);
export type ChangePoint = Type.Static<typeof ChangePoint>;

export const Trend = Type.Object(
  {
    branch: Type.String(),
    benchmark: Type.String(),
    metric: Type.String(),
    label: Type.String(),
    unit: Type.String(),
    direction: common.Direction,
    series: Type.Array(
      Type.Object(
        {
          device: Type.Optional(Type.String()),
          system: Type.Optional(Type.String()),
          level: Type.Optional(Type.Number()),
          points: Type.Array(TrendPoint),
          changePoints: Type.Array(ChangePoint),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type Trend = Type.Static<typeof Trend>;

export const getTrend = {
  operationId: 'getTrend',
  querystring: Type.Object({
    branch: builds.Label,
    benchmark: Type.String({ minLength: 1, maxLength: 1000 }),
    metric: builds.Label,
    device: Type.Optional(builds.Label),
    limit: Type.Integer({ minimum: 1, maximum: 500, default: 100 }),
    format: Type.Enum(['json', 'html'], { default: 'json' }),
  }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), trend: Trend }, { additionalProperties: false }),
  },
};
