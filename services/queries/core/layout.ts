// The columns of a query's rows: the trace's id, name and tags, and then the SQL's own.
import type { QueryTrace } from '../../../schemas/generated/queries.js';
import type { Cell } from '../../analysis/engine/rpc.js';
import { distinct } from '../../platform/collections.js';

export const TRACE_COLUMNS = ['trace_id', 'trace_name'];

/** SQL tells no names apart by their letter case, so a repeat gets a number, as in `name_2`. */
export function uniqueNames(names: string[], reserved: string[]): string[] {
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  return names.map((name) => {
    let unique = name;
    for (let number = 2; taken.has(unique.toLowerCase()); number++) unique = `${name}_${number}`;
    taken.add(unique.toLowerCase());
    return unique;
  });
}

export const tagKeysOf = (traces: QueryTrace[]): string[] =>
  distinct(traces.flatMap(({ tags }) => Object.keys(tags))).sort();

export const leadOf = ({ traceId, filename, tags }: QueryTrace, keys: string[]): (string | null)[] => [
  traceId,
  filename ?? null,
  ...keys.map((key) => (Object.hasOwn(tags, key) ? (tags[key] ?? null) : null)),
];

export interface Layout {
  columns: string[];
  /** The two parts of `columns`. */
  lead: string[];
  own: string[];
  leadOf(this: void, trace: QueryTrace): (string | null)[];
  /** Puts one trace's rows in these columns. */
  rowsOf(this: void, trace: QueryTrace, columns: string[], rows: Cell[][]): Cell[][];
}

/** `answers` has each trace's columns. They differ only if the traces' engines do. */
export function layoutOf(traces: QueryTrace[], answers: { columns: string[] }[]): Layout {
  const own = distinct(answers.flatMap(({ columns }) => columns));
  const keys = tagKeysOf(traces);
  const reserved = [...TRACE_COLUMNS, ...own];
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  const tagNames = keys.map((key) => (taken.has(key.toLowerCase()) ? `tag_${key}` : key));
  const lead = [...TRACE_COLUMNS, ...uniqueNames(tagNames, reserved)];
  return {
    columns: [...lead, ...own],
    lead,
    own,
    leadOf: (trace) => leadOf(trace, keys),
    rowsOf(trace, columns, rows) {
      const start: Cell[] = leadOf(trace, keys);
      const places = own.map((name) => columns.indexOf(name));
      return rows.map((row) => start.concat(places.map((place) => row[place] ?? null)));
    },
  };
}
