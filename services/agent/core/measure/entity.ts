import type { Dimension } from './request.js';

/** Something that a trace has many of, as rows of one shape. */
export interface Entity {
  /** Gives ts, dur, upid, utid and value, and each of `fields` but thread, process and core. */
  rows: string;
  /** What its rows can be told apart by, with the label of each column. */
  fields: Partial<Record<Dimension, string>>;
  /** Of `value`. Without it, `names` gives each name's own. */
  unit?: string;
  /** Rows of (name, unit), the likeliest first. Without it a name is a text to look for. */
  names?: string;
  /** What people call things that the trace has under another name, with those names, the closest first. */
  aliases?: [asked: RegExp, ...names: string[]][];
  /** A condition for each `filter.kind`. The one under `usual` holds when none is given. */
  kinds?: Record<string, string>;
  /** An event counts whole where it begins, a `stretch` is cut to the window, and a `level` holds until the next. */
  shape: 'event' | 'stretch' | 'level' | 'fact';
  /** With no process given, it is about the whole device. */
  isDeviceWide?: true;
  /** True if the trace would hold such rows, had there been any. */
  recorded: string;
  /** The data sources to record if it would not. */
  sources: string;
}

export const OF_A_THREAD = { thread: 'Thread', process: 'Process' };
export const has = (table: string): string => `EXISTS (SELECT 1 FROM ${table})`;
export const kindsNamed = (...kinds: string[]): Record<string, string> =>
  Object.fromEntries(kinds.map((kind) => [kind, `kind = '${kind}'`]));
