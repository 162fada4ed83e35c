import type {
  AnalysisExport,
  ExportedTable,
  ExportFormat,
  ExportOptions,
  ResultExport,
  SessionExport,
} from '../../schemas/generated/exports.js';
import { toCsv } from '../platform/csv.js';
import { CodedError } from '../platform/errors.js';
import { isNestedBeyond } from '../platform/nesting.js';

const FINDING_COLUMNS = ['id', 'severity', 'category', 'title', 'description', 'source'];
/** Indenting multiplies a document's size by up to its depth. */
const MAX_NESTING = 16;
const MAX_INDENTED_LENGTH = 4_000_000;
const CELLS_AT_ONCE = 10_000;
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
    json: option('prettyPrint', `Indent the output, if it is under ${MAX_INDENTED_LENGTH} characters.`),
    csv: {
      ...option('includeHeaders', 'Begin each table with its column names.'),
      ...option('delimiter', 'One character, other than a quote or any of = + - @'),
      ...option('nullValue', 'What stands for null.'),
    },
  },
};

export interface ExportedFile {
  filename: string;
  pieces: Iterable<string>;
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
  function* records(): Generator<unknown[]> {
    for (const [index, { title, columns, rows }] of tables.entries()) {
      if (index > 0) yield [];
      if (title !== undefined) yield [`=== ${title} ===`];
      if (includeHeaders) yield columns;
      yield* rows;
    }
  }
  function* csvPieces(): Generator<string> {
    const some: unknown[][] = [];
    let [cells, bom] = [0, true];
    for (const record of records()) {
      some.push(record);
      if ((cells += record.length + 1) < CELLS_AT_ONCE) continue;
      yield toCsv(some.splice(0), { ...csv, bom });
      [cells, bom] = [0, false];
    }
    yield toCsv(some, { ...csv, bom });
  }
  if (isNestedBeyond(document, MAX_NESTING))
    throw new CodedError('invalid_request', `An export may be nested ${MAX_NESTING} deep at most.`);
  const json = (): string => {
    const stamped = { exportedAt: new Date().toISOString(), ...document };
    const compact = JSON.stringify(stamped);
    return prettyPrint && compact.length < MAX_INDENTED_LENGTH ? JSON.stringify(stamped, null, 2) : compact;
  };
  return {
    filename: `${name}-${Date.now()}.${format}`,
    pieces: format === 'csv' ? csvPieces() : [json()],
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
