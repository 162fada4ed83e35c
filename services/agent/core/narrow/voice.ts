// Puts cells into words, in one language, each figure with its citation.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import { citationText } from '../../../analysis/evidence/citations.js';
import { formatNumber } from '../../../analysis/format.js';
import { toRows, type Row } from '../../../analysis/skills/rows.js';
import { escapeMarkdown } from '../../../platform/text.js';
import { ENGLISH_TERMS, TERMS } from './words.js';

const MAX_TEXT = 200;

/** Three digits at least, so that a short time is not rounded away. */
const digitsOf = (value: number): string =>
  value !== 0 && Math.abs(value) < 1 ? String(Number(value.toPrecision(3))) : formatNumber(value);

export class Cells {
  readonly row: Row;

  constructor(
    private readonly table: DataEnvelope,
    private readonly rowIndex = 0,
  ) {
    this.row = toRows(table.data)[rowIndex] ?? {};
  }

  static all(table?: DataEnvelope): Cells[] {
    return table?.data.rows.map((_, index) => new Cells(table, index)) ?? [];
  }

  has(column: string): boolean {
    return this.row[column] != null;
  }

  cite(column: string): string {
    return citationText({ evidenceRefId: this.table.meta.evidenceRefId, rowIndex: this.rowIndex, column });
  }

  figure(column: string): string {
    const { unit = '', type } = this.table.display.columns.find(({ name }) => name === column) ?? {};
    const value = Number(this.row[column]);
    const isSmall = unit === 'MB' && value < 1;
    const shown = isSmall
      ? `${digitsOf(value * 1024)} KiB`
      : type === 'percentage'
        ? `${digitsOf(value)}%`
        : `${digitsOf(value)} ${unit === 'count' ? '' : unit}`;
    return `${shown.trim()} ${this.cite(column)}`;
  }

  /** A time from the trace's start. */
  time(column: string): string {
    const value = Number(this.row[column]);
    return value < 1000 ? this.figure(column) : `${Number((value / 1000).toFixed(3))} s ${this.cite(column)}`;
  }

  id(column: string): string {
    return `${escapeMarkdown(String(this.row[column]))} ${this.cite(column)}`;
  }

  text(column: string): string {
    const whole = String(this.row[column]);
    // Cut between words, since half a number is another number.
    const text = whole.length > MAX_TEXT ? `${whole.slice(0, MAX_TEXT).replace(/\S*$/, '')}…` : whole;
    return `"${escapeMarkdown(text)}" ${this.cite(column)}`;
  }
}

export class Voice {
  constructor(readonly isChinese: boolean) {}

  say(en: string, zh: string): string {
    return this.isChinese ? zh : en;
  }

  term(term: unknown): string {
    const text = String(term);
    const terms = this.isChinese ? TERMS : ENGLISH_TERMS;
    return Object.hasOwn(terms, text) ? (terms[text] ?? '') : escapeMarkdown(text);
  }

  /** Joins the parts that are there. */
  list(...parts: unknown[]): string {
    return parts.filter((part) => typeof part === 'string' && part).join(this.say(', ', '，'));
  }

  sentence(...parts: unknown[]): string {
    const text = this.list(...parts)
      .replaceAll(/ {2,}/g, ' ')
      .trim();
    if (this.isChinese)
      return `${text.replaceAll(/(?<=[\p{sc=Han}，：]) (?=[\p{sc=Han}，：（])| (?=[，：；）])|(?<=[，：]) /gu, '')}。`;
    return `${text.charAt(0).toUpperCase()}${text.slice(1).replaceAll(/ (?=[,:])/g, '')}.`;
  }
}
