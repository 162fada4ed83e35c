import type {
  AnalysisExport,
  ExportedTable,
  ExportFormat,
  ExportOptions,
  ResultExport,
  SessionExport,
} from '../../schemas/generated/export.js';
import { toCsv } from '../analysis/index.js';

const FINDING_COLUMNS = ['id', 'severity', 'category', 'title', 'description', 'source'];
const DEFAULTS = { prettyPrint: true, includeHeaders: true, delimiter: ',', nullValue: 'NULL' };

const option = (name: keyof typeof DEFAULTS, description: string) => ({
  [name]: { type: typeof DEFAULTS[name], default: DEFAULTS[name], description },
});

export const EXPORT_FORMATS = {
  formats: [
    {
      name: 'json',
      mimeType: 'application/json',
      description: 'The data as it was sent, with the time of export.',
    },
    {
      name: 'csv',
      mimeType: 'text/csv',
      description: 'For spreadsheets: UTF-8 with a byte-order mark, and no cell that runs as a formula.',
    },
  ],
  options: {
    json: option('prettyPrint', 'Indent the output.'),
    csv: {
      ...option('includeHeaders', 'Begin each table with its column names.'),
      ...option('delimiter', 'One character.'),
      ...option('nullValue', 'What stands for null.'),
    },
  },
};

export interface ExportedFile {
  filename: string;
  content: string;
}

interface Choices {
  format?: ExportFormat;
  options?: ExportOptions;
}

function toFile(
  name: string,
  { format = 'json', options }: Choices,
  document: object,
  tables: (ExportedTable & { title?: string })[],
): ExportedFile {
  const { prettyPrint, includeHeaders, ...csv } = { ...DEFAULTS, ...options };
  const records = (): unknown[][] =>
    tables.flatMap(({ title, columns, rows }, index) => [
      ...(index > 0 ? [[]] : []),
      ...(title === undefined ? [] : [[`=== ${title} ===`]]),
      ...(includeHeaders ? [columns] : []),
      ...rows,
    ]);
  const json = (): string =>
    JSON.stringify({ exportedAt: new Date().toISOString(), ...document }, null, prettyPrint ? 2 : 0);
  return {
    filename: `${name}-${Date.now()}.${format}`,
    content: format === 'csv' ? toCsv(records(), csv) : json(),
  };
}

const described = ({ columns, rows, query }: ExportedTable) => ({
  rowCount: rows.length,
  columns,
  rows,
  query,
});

export const exportResult = ({ result, ...choices }: ResultExport): ExportedFile =>
  toFile('query-result', choices, described(result), [described(result)]);

export function exportSession({ results, ...choices }: SessionExport): ExportedFile {
  const tables = results.map(({ name, result }) => ({ name, ...described(result) }));
  const totalRows = tables.reduce((total, { rowCount }) => total + rowCount, 0);
  const titled = tables.map((table) => ({ ...table, title: table.name }));
  return toFile(
    'session-export',
    choices,
    { totalResults: tables.length, totalRows, results: tables },
    titled,
  );
}

export function exportAnalysis({ format, options, ...analysis }: AnalysisExport): ExportedFile {
  const rows = (analysis.findings ?? []).map((finding) => FINDING_COLUMNS.map((column) => finding[column]));
  return toFile('analysis-export', { format, options }, analysis, [{ columns: FINDING_COLUMNS, rows }]);
}
