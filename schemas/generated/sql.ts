// Generated from schemas/openapi/sql.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';

export const SqlResult = Type.Object(
  {
    success: Type.Literal(true),
    columns: Type.Array(Type.String()),
    rows: Type.Array(Type.Array(common.Cell)),
    rowCount: Type.Integer(),
    stdlibInjectedModules: Type.Array(Type.String()),
    quality: common.Quality,
  },
  { additionalProperties: false },
);
export type SqlResult = Type.Static<typeof SqlResult>;

export const runSql = {
  operationId: 'runSql',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    sql: Type.String({ minLength: 1, maxLength: 1000000 }),
    priority: Type.Optional(Type.Enum(['p0', 'p1', 'p2'])),
  }),
  response: { '200': SqlResult },
};
