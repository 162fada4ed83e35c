// Generated from schemas/openapi/exports.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const ExportFormat = Type.Enum(['json', 'csv'], { default: 'json' });
export type ExportFormat = Type.Static<typeof ExportFormat>;

export const ExportOptions = Type.Object({
  prettyPrint: Type.Optional(Type.Boolean()),
  includeHeaders: Type.Optional(Type.Boolean()),
  delimiter: Type.Optional(Type.String({ pattern: '^[^"\\r\\n=+@-]$' })),
  nullValue: Type.Optional(Type.String({ maxLength: 20 })),
});
export type ExportOptions = Type.Static<typeof ExportOptions>;

export const ExportedTable = Type.Object({
  columns: Type.Array(Type.String(), { maxItems: 2000 }),
  rows: Type.Array(Type.Array(Type.Unknown())),
  rowCount: Type.Optional(Type.Integer()),
  query: Type.Optional(Type.String()),
});
export type ExportedTable = Type.Static<typeof ExportedTable>;

export const ResultExport = Type.Object({
  result: ExportedTable,
  format: Type.Optional(ExportFormat),
  options: Type.Optional(ExportOptions),
});
export type ResultExport = Type.Static<typeof ResultExport>;

export const SessionExport = Type.Object({
  results: Type.Array(Type.Object({ name: Type.String(), result: ExportedTable }), { maxItems: 1000 }),
  format: Type.Optional(ExportFormat),
  options: Type.Optional(ExportOptions),
});
export type SessionExport = Type.Static<typeof SessionExport>;

export const AnalysisExport = Type.Object({
  sessionId: Type.String({ minLength: 1 }),
  traceId: Type.Optional(Type.String()),
  sceneType: Type.Optional(Type.String()),
  turnCount: Type.Optional(Type.Integer()),
  conclusion: Type.Optional(Type.Unknown()),
  findings: Type.Optional(Type.Array(Type.Record(Type.String(), Type.Unknown()))),
  plan: Type.Optional(Type.Unknown()),
  hypotheses: Type.Optional(Type.Unknown()),
  notes: Type.Optional(Type.Unknown()),
  uncertaintyFlags: Type.Optional(Type.Unknown()),
  format: Type.Optional(ExportFormat),
  options: Type.Optional(ExportOptions),
});
export type AnalysisExport = Type.Static<typeof AnalysisExport>;

export const exportResult = {
  operationId: 'exportResult',
  body: ResultExport,
  response: { '200': Type.Unknown() },
};

export const exportSession = {
  operationId: 'exportSession',
  body: SessionExport,
  response: { '200': Type.Unknown() },
};

export const exportAnalysis = {
  operationId: 'exportAnalysis',
  body: AnalysisExport,
  response: { '200': Type.Unknown() },
};

export const listExportFormats = {
  operationId: 'listExportFormats',
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        formats: Type.Array(
          Type.Object(
            { name: Type.String(), mimeType: Type.String(), description: Type.String() },
            { additionalProperties: false },
          ),
        ),
        options: Type.Record(
          Type.String(),
          Type.Record(
            Type.String(),
            Type.Object(
              {
                type: Type.String(),
                default: Type.Unsafe<string | boolean>({ type: ['string', 'boolean'] }),
                description: Type.String(),
              },
              { additionalProperties: false },
            ),
          ),
        ),
      },
      { additionalProperties: false },
    ),
  },
};
