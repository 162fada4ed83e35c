// Whether a string in the source can have given a slice its name.
import type { Clue } from './clues.js';

/** Stands for whatever is filled in when the code runs. */
export const HOLE = '\0';
/** Android cuts a section's name here, and Linux a thread's. */
const CUT_AT = { section: 127, thread: 15 };

const PLACEHOLDER = /\$\{([^}]*)\}|\$([\p{L}_][\p{L}\p{N}_]*)|%(?:\d\$)?[-#\d.]*l{0,2}[sdufx]|\{\}/gu;

/** A literal's text with its constants filled in, and a hole for every other placeholder. */
export const templateOf = (text: string, valueOf: (expression: string) => string | undefined): string =>
  text
    .replaceAll('\\$', '\x01')
    .replaceAll(PLACEHOLDER, (_all, long?: string, short?: string) => valueOf(long ?? short ?? '') ?? HOLE)
    .replaceAll(/\\(["'\\])/g, '$1')
    .replaceAll('\x01', '$');

/** As `th_stable_name` and `_th_thread_name` do to a trace's names. */
const stable = (text: string, isThread?: boolean): string =>
  isThread
    ? text.replaceAll(/\d+/g, '#')
    : text.replaceAll(/0x[\da-fA-F]+|\b[\da-f]{6,}\b|\b\d+\b/g, '#').replaceAll(/-?#(\.#)*/g, '#');

const lettersIn = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0;

/** The share of the name's letters that the template spells out, or 0 if it cannot have given that name. */
export function coverage(template: string, { name, isThread }: Pick<Clue, 'name' | 'isThread'>): number {
  // A number that is filled in takes a sign, a point or `0x` with it into its `#`.
  const parts = stable(template.replaceAll(/(?:0x|[-.\d]{1,20})?\0[.\d]{0,20}/g, HOLE), isThread).split(HOLE);
  const [first = '', ...others] = parts;
  if (name.length >= CUT_AT[isThread ? 'thread' : 'section'] - 1 && first.startsWith(name)) return 1;
  const last = others.pop();
  if (last === undefined) return Number(first === name);
  if (!name.startsWith(first) || !name.endsWith(last)) return 0;
  let offset = first.length;
  for (const part of others) {
    const found = name.indexOf(part, offset);
    if (found < 0) return 0;
    offset = found + part.length;
  }
  return offset > name.length - last.length ? 0 : lettersIn(parts.join('')) / (lettersIn(name) || 1);
}

/** Unlike `load` or `Sync`, such a name is hardly in a string by chance. */
export const isDistinctive = (name: string): boolean =>
  /\p{L}[^\p{L}]+\p{L}|\p{Ll}\p{Lu}/u.test(name) && lettersIn(name) >= 6;
