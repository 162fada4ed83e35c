import type { Column, DataEnvelope } from '../../../schemas/generated/skills.js';
import type { Cell } from '../engine/rpc.js';
import { compare, numbersIn, signed, unitOf, type Agreement, type Stated, type Unit } from './numbers.js';

/** One cell of one table. In a text it is written `[ev_ID:ROW:COLUMN]`, with rows from 0. */
export interface Citation {
  evidenceRefId: string;
  rowIndex: number;
  column: string;
}

export interface CitedCell {
  envelope: DataEnvelope;
  column: Column;
  row: Cell[];
  value: Cell;
}

export const CITATION = /(?<!\\)\[(ev_[\w-]{1,64}):(\d{1,7}):([^\]\n]{1,200})]/g;
export const citationText = ({ evidenceRefId, rowIndex, column }: Citation): string =>
  `[${evidenceRefId}:${rowIndex}:${column}]`;

/** "5 ms faster" is how people say a change of -5 ms. */
export const IS_A_CHANGE = /delta|change|diff/;

export const unitIn = ({ envelope, column, row }: CitedCell): Unit | undefined =>
  unitOf(column, row[envelope.data.columns.indexOf('unit')]?.toString());

export function agreement(stated: Stated, cell: CitedCell): Agreement {
  const { column, value } = cell;
  if (value === null) return 'different';
  if (typeof value === 'string' && !/^-?\d+$/.test(value)) {
    // A text holds many numbers, so a bare "4" may not pass for its "3.5%".
    const alike = numbersIn(value).filter(({ unit }) => stated.unit ?? !unit);
    return alike.some((held) => compare(stated, signed(held), held.unit) === 'equal') ? 'equal' : 'different';
  }
  const actual =
    typeof value === 'number' && !stated.sign && IS_A_CHANGE.test(column.name) ? Math.abs(value) : value;
  return compare(stated, actual, unitIn(cell));
}

/** The tables that an answer may cite. */
export class Evidence {
  readonly #byId = new Map<string, DataEnvelope>();

  constructor(envelopes: DataEnvelope[] = []) {
    this.add(envelopes);
  }

  add(envelopes: DataEnvelope[]): void {
    for (const envelope of envelopes) this.#byId.set(envelope.meta.evidenceRefId, envelope);
  }

  get(id: string): DataEnvelope | undefined {
    return this.#byId.get(id);
  }

  all(): DataEnvelope[] {
    return [...this.#byId.values()];
  }

  cell({ evidenceRefId, rowIndex, column: name }: Citation): CitedCell | undefined {
    const envelope = this.#byId.get(evidenceRefId);
    const index = envelope?.data.columns.indexOf(name) ?? -1;
    const [row, column] = [envelope?.data.rows[rowIndex], envelope?.display.columns[index]];
    return envelope && row && column && { envelope, column, row, value: row[index] ?? null };
  }

  /** Whether the text stands in some cell, as a slice's name does. */
  holds(text: string): boolean {
    return this.all().some(({ data }) =>
      data.rows.some((row) => row.some((cell) => typeof cell === 'string' && cell.includes(text))),
    );
  }
}
