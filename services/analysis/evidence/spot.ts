// Where on the timeline a row lies.
import type { Column, Spot } from '../../../schemas/generated/skills.js';

const NS_IN: Record<string, number | undefined> = { ns: 1, us: 1e3, ms: 1e6, s: 1e9 };

/** Nothing unless the row has a timestamp. A row that sums many instances has the start and length of its longest. */
export function spotOf(columns: Column[], cells: unknown[]): Spot | undefined {
  const valueOf = (column?: Column): string => String(column && cells[columns.indexOf(column)]);
  const named = (...names: string[]): Column | undefined =>
    names.flatMap((wanted) => columns.filter(({ name }) => name === wanted))[0];
  const time =
    columns.find(({ clickAction }) => clickAction?.startsWith('navigate_')) ??
    named('span_ts', 'ts') ??
    columns.find(({ type, name }) => type === 'timestamp' && !/(^|_)end(_|$)/.test(name));
  const ts = valueOf(time);
  if (!time || !/^\d{1,19}$/.test(ts)) return undefined;
  const length = named(time.durationColumn ?? time.name.replace(/ts$/, 'dur'), 'dur', 'max_ms', 'dur_ms');
  const dur = Math.round(Number(valueOf(length)) * (NS_IN[length?.unit ?? 'ns'] ?? NaN));
  return { ts, dur: Number.isSafeInteger(dur) && dur > 0 ? String(dur) : undefined };
}
