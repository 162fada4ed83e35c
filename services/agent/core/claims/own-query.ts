// What a figure from the model's own SQL really is, whatever the model called its column.
import type { Column, DataEnvelope } from '../../../../schemas/generated/skills.js';
import { unitIn, type CitedCell } from '../../../analysis/evidence/citations.js';
import { numbersIn, type Unit } from '../../../analysis/evidence/numbers.js';
import { remembered } from './remembered.js';
import { formsOf, type Form } from './sql-forms.js';

const TEXT = /'(?:[^']|'')*'/g;
const NUMBER = /(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
const AN_ID = /(?:^|_)(?:u?[pt]|u)?id$/i;
const IN_NANOSECONDS = /(?:^|_)(?:dur|ts|ts_end|ns)$/;

/** A name where a table may stand: after FROM or JOIN, or after a comma that follows a table or a bracket. */
const SOURCE =
  /(?<=\b(?:from|join)[ (]{0,9}|(?:\b(?:from|join) \w{1,99}|\))(?: \w{1,99}){0,2} ?, ?)["`[]?\b(?!select\b|values\b|with\b)([a-z_]\w*)/g;
const OWN_TABLE = /\b(\w+)(?: ?\([\w ,]*\))? as (?:not )?(?:materialized ?)?\(/g;

/** False if all its tables are its own, made of constants. */
function readsTheTrace(sql: string): boolean {
  const text = sql.toLowerCase().replaceAll(/(?:\s|--.*)+/g, ' ');
  if (/\btrace_(?:start|end|dur)\(/.test(text)) return true;
  const namesBy = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = '']) => name);
  const own = new Set(namesBy(OWN_TABLE));
  return /\bfrom\b/.test(text) && namesBy(SOURCE).some((name) => !own.has(name));
}

export const isOwnQuery = ({ meta }: DataEnvelope): boolean =>
  meta.type === 'sql_result' && !/^measure/.test(meta.source);

/** A cell of `measure` that only repeats the request, which the model wrote. */
export const isAnEcho = ({ envelope: { meta }, column }: CitedCell): boolean =>
  meta.skillId === 'measure' && (meta.stepId === 'nearest' || column.name.startsWith('asked_'));

const readerOf = remembered(({ meta }: DataEnvelope) =>
  remembered(({ name }: Column) => formsOf(meta.sql ?? '', name)),
);

const formsIn = ({ envelope, column }: CitedCell): Form[] =>
  isOwnQuery(envelope) ? readerOf(envelope)(column) : [];

const readsNoTable = remembered(
  ({ meta }: DataEnvelope) => !readsTheTrace(meta.sql?.replaceAll(TEXT, "''") ?? ''),
);

/** `SELECT 450 AS ttid_ms` is the model's own word, in a table. So is `dur * 0 + 450`. */
export function isConstant(cell: CitedCell): boolean {
  const { envelope, value } = cell;
  if (!isOwnQuery(envelope)) return false;
  const { sql = '' } = envelope.meta;
  if (readsNoTable(envelope)) return true;
  if (typeof value === 'string' && sql.includes(`'${value}'`) && numbersIn(value).some(({ unit }) => unit))
    return true;
  const listed = /\bvalues\s*((?:\([^()]*\)[\s,]*)+)/i.exec(sql)?.[1]?.match(NUMBER);
  if (listed?.some((literal) => Number(literal) === value)) return true;

  const forms = formsIn(cell);
  const constants = forms.filter(({ terms }) => terms.size === 0);
  if (constants.length === forms.length) return forms.length > 0;
  // One branch may read the trace and another not. A zero stands in for nothing found.
  return Number(value) !== 0 && constants.some(({ constant }) => Math.abs(constant - Number(value)) < 1e-9);
}

/** The factors of the columns that a cell is made of, if they all have such a name. */
function factorsOf(cell: CitedCell, kind: RegExp): number[] {
  const terms = formsIn(cell).flatMap((form) => [...form.terms]);
  return terms.every(([name]) => kind.test(name)) ? terms.map(([, factor]) => Math.abs(factor)) : [];
}

export const isAnId = (cell: CitedCell): boolean =>
  factorsOf(cell, AN_ID).length > 0 || (AN_ID.test(cell.column.name) && !cell.column.name.includes('('));

/** `dur / 1e3 AS dur_ms` is in microseconds. */
export function trueUnitOf(cell: CitedCell): Unit | undefined {
  const [factor, ...others] = factorsOf(cell, IN_NANOSECONDS);
  if (!factor || others.some((other) => Math.abs(other / factor - 1) > 1e-9)) return unitIn(cell);
  const unit = unitIn(cell);
  // A time over a fixed length, as in `dur / 16.6e6 AS frames`, is no time.
  if (unit && unit.dimension !== 'time') return unit;
  return { dimension: 'time', sizes: [Number((1 / factor).toPrecision(12))] };
}
