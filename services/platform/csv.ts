import { stringify } from 'csv-stringify/sync';

/** Spreadsheets run text that begins so, even after spaces. The last four are the full-width forms. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^-\d+(\.\d+)?$/;

function toText(value: unknown, nullValue: string): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const text = typeof value === 'string' ? value : value == null ? nullValue : JSON.stringify(value);
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

/** CSV that a spreadsheet opens as UTF-8, and in which no cell is a formula. */
export const toCsv = (records: unknown[][], { delimiter = ',', nullValue = '', bom = true } = {}): string =>
  stringify(
    records.map((record) => record.map((value) => toText(value, nullValue))),
    // A spreadsheet set to another separator must not find a formula after one inside a cell.
    { delimiter, bom, record_delimiter: 'windows', quoted_match: /[,;\t\r\n]/ },
  );
