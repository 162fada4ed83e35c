// Generated from schemas/openapi/trace-tools/sql.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from '../common.js';
import * as skills from '../skills.js';

export const SqlField = Type.Object(
  { name: Type.String(), type: Type.String(), description: Type.Optional(Type.String()) },
  { additionalProperties: false },
);
export type SqlField = Type.Static<typeof SqlField>;

export const SqlDefinition = Type.Object(
  {
    name: Type.String(),
    type: Type.Enum(['table', 'view', 'function', 'table_function', 'macro']),
    category: Type.String(),
    module: Type.Optional(Type.String()),
    description: Type.Optional(Type.String()),
    columns: Type.Optional(Type.Array(SqlField)),
    parameters: Type.Optional(Type.Array(SqlField)),
    returns: Type.Optional(
      Type.Object(
        { type: Type.String(), description: Type.Optional(Type.String()) },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SqlDefinition = Type.Static<typeof SqlDefinition>;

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

export const WideInteger = Type.Unsafe<number | string>({
  type: ['integer', 'string'],
  pattern: '^\\d{1,19}$',
  minimum: 0,
  maximum: 9007199254740991,
});
export type WideInteger = Type.Static<typeof WideInteger>;

export const TimeRange = Type.Object({ start: WideInteger, end: WideInteger });
export type TimeRange = Type.Static<typeof TimeRange>;

export const ShortcutRequest = Type.Object({
  traceId: Type.String({ maxLength: 200 }),
  packageName: Type.Optional(Type.String({ maxLength: 1000 })),
});
export type ShortcutRequest = Type.Static<typeof ShortcutRequest>;

export const ShortcutRun = Type.Object({
  success: Type.Boolean(),
  analysisType: Type.String(),
  skillEngine: Type.Literal(true),
  skillEngineVersion: Type.Literal('v2'),
  skillName: Type.String(),
  summary: Type.String(),
  sections: Type.Record(Type.String(), skills.Section),
  diagnostics: Type.Array(skills.Diagnostic),
});
export type ShortcutRun = Type.Static<typeof ShortcutRun>;

export const SqlAnswer = Type.Object(
  {
    success: Type.Boolean(),
    analysisType: Type.String(),
    sql: Type.Optional(Type.String()),
    columns: Type.Array(Type.String()),
    rows: Type.Array(Type.Array(common.Cell)),
    rowCount: Type.Integer(),
    summary: Type.String(),
    metrics: Type.Record(Type.String(), Type.Unsafe<number | null>({ type: ['number', 'null'] })),
    details: Type.Record(Type.String(), skills.Section),
    diagnostics: Type.Array(skills.Diagnostic),
    quality: common.Quality,
  },
  { additionalProperties: false },
);
export type SqlAnswer = Type.Static<typeof SqlAnswer>;

export const AiSummary = Type.Object(
  {
    generated: Type.Boolean(),
    model: Type.Optional(Type.String()),
    summary: Type.String(),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type AiSummary = Type.Static<typeof AiSummary>;

export const runSql = {
  operationId: 'runSql',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    sql: Type.String({ minLength: 1, maxLength: 1000000 }),
    priority: Type.Optional(Type.Enum(['p0', 'p1', 'p2'])),
  }),
  response: { '200': SqlResult },
};

export const listSqlTables = {
  operationId: 'listSqlTables',
  querystring: Type.Object({
    q: Type.Optional(Type.String({ maxLength: 500 })),
    category: Type.Optional(Type.String({ maxLength: 200 })),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10000 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), tables: Type.Array(SqlDefinition) },
      { additionalProperties: false },
    ),
  },
};

export const getSqlTable = {
  operationId: 'getSqlTable',
  params: Type.Object({ tableName: Type.String({ maxLength: 200 }) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), table: SqlDefinition },
      { additionalProperties: false },
    ),
  },
};

export const listSqlFunctions = {
  operationId: 'listSqlFunctions',
  querystring: Type.Object({
    q: Type.Optional(Type.String({ maxLength: 500 })),
    category: Type.Optional(Type.String({ maxLength: 200 })),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10000 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), functions: Type.Array(SqlDefinition) },
      { additionalProperties: false },
    ),
  },
};

export const runStartupShortcut = {
  operationId: 'runStartupShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runScrollingShortcut = {
  operationId: 'runScrollingShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runMemoryShortcut = {
  operationId: 'runMemoryShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runCpuShortcut = {
  operationId: 'runCpuShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runSurfaceflingerShortcut = {
  operationId: 'runSurfaceflingerShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runBinderShortcut = {
  operationId: 'runBinderShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runNavigationShortcut = {
  operationId: 'runNavigationShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const runClickResponseShortcut = {
  operationId: 'runClickResponseShortcut',
  body: ShortcutRequest,
  response: { '200': ShortcutRun },
};

export const answerWithSql = {
  operationId: 'answerWithSql',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    question: Type.String({ minLength: 1, maxLength: 2000 }),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    timeRange: Type.Optional(TimeRange),
  }),
  response: { '200': SqlAnswer },
};

export const answerInput = {
  operationId: 'answerInput',
  body: ShortcutRequest,
  response: { '200': SqlAnswer },
};

export const answerBufferFlow = {
  operationId: 'answerBufferFlow',
  body: ShortcutRequest,
  response: { '200': SqlAnswer },
};

export const answerSystemserver = {
  operationId: 'answerSystemserver',
  body: ShortcutRequest,
  response: { '200': SqlAnswer },
};

export const listSqlSkills = {
  operationId: 'listSqlSkills',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), skills: Type.Array(skills.SkillListing) },
      { additionalProperties: false },
    ),
  },
};
