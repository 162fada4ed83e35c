// Finds the known name that a typed one means, by their parts and by edit distance.
import { distance } from 'fastest-levenshtein';

/** Past this, more of a name tells nothing, and edit distance takes longer. */
const MAX_LENGTH = 200;
const LETTERS = /[\p{L}\p{N}]+/gu;
/** The kernel keeps this many characters of a thread's or a process's name. */
const KERNEL_NAME = 15;

/** How well a typed name fits a known one. `segments` are set off by punctuation, and `parts` also by capitals. */
export const FIT = { none: 0, slip: 1, inside: 2, parts: 3, segments: 4, letters: 5, exact: 6 } as const;

const segmentsOf = (name: string): string[] => name.slice(0, MAX_LENGTH).toLowerCase().match(LETTERS) ?? [];
export const partsOf = (name: string): string[] =>
  segmentsOf(name.slice(0, MAX_LENGTH).replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' '));
export const lettersOf = (name: string): string => segmentsOf(name).join('');

/** Whether some pieces in a row spell the letters. */
const spells = (pieces: string[], letters: string): boolean =>
  pieces.some((_, start) => {
    let run = '';
    for (let at = start; at < pieces.length && run.length < letters.length; at++) run += pieces[at] ?? '';
    return run === letters;
  });

/** How many slips of the finger lie between two words, or Infinity if too many. Another digit is no slip. */
export function slipsBetween(typed: string, known: string): number {
  const allowed = typed.length < 5 ? 0 : typed.length < 10 ? 1 : 2;
  if (Math.abs(typed.length - known.length) > allowed) return Infinity;
  if (typed.replaceAll(/\D/g, '') !== known.replaceAll(/\D/g, '')) return Infinity;
  const at = typed.split('').findIndex((letter, index) => letter !== known[index]);
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  const slips = at >= 0 && swapped === known ? 1 : distance(typed, known);
  return slips <= allowed ? slips : Infinity;
}

/** One of `FIT`. A second slip counts a half less. */
function fitTo(typed: string): (known: string) => number {
  const [letters, wanted] = [lettersOf(typed), partsOf(typed)];
  return (known) => {
    if (typed === known) return FIT.exact;
    if (!letters) return FIT.none;
    const segments = segmentsOf(known);
    const whole = segments.join('');
    if (whole === letters) return FIT.letters;
    const isCut =
      known.length === KERNEL_NAME &&
      !typed.includes(' ') &&
      (typed.startsWith(known) || typed.endsWith(known));
    if (isCut || spells(segments, letters)) return FIT.segments;
    const isInside = whole.includes(letters);
    const parts = wanted.every((part) => whole.includes(part)) ? partsOf(known) : [];
    if (spells(parts, letters) || wanted.every((part) => parts.includes(part))) return FIT.parts;
    if (isInside && letters.length >= 4 && !/\d$/.test(letters)) return FIT.inside;
    const pairs = segments.slice(1).map((segment, index) => `${segments[index]}${segment}`);
    const slips = Math.min(...[whole, ...segments, ...pairs].map((piece) => slipsBetween(letters, piece)));
    return Number.isFinite(slips) ? FIT.slip / slips : FIT.none;
  };
}

export interface Resolved {
  fit: number;
  /** All that fit equally well, in their given order. None if nothing fits. */
  names: string[];
}

export function resolveName(typed: string, known: string[]): Resolved {
  const fits = known.map(fitTo(typed));
  const fit = fits.reduce((best, next) => Math.max(best, next), FIT.none);
  const names = fit === FIT.none ? [] : known.filter((_, index) => fits[index] === fit);
  // "gpu" means rails.gpu, and not rails.gpu.l2 as well.
  const stem = names.map(lettersOf).find((letters) => letters.endsWith(lettersOf(typed)));
  const goesOn = (name: string): boolean =>
    lettersOf(name) !== stem && lettersOf(name).startsWith(stem ?? ' ');
  return { fit, names: names.filter((name) => !goesOn(name)) };
}

/** From 0 to 1: the better of how few edits lie between two names, and how much of them is in shared parts. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [lettersOf(a), lettersOf(b)];
  const parts = new Set(partsOf(b));
  const shared = [...new Set(partsOf(a))].filter((part) => parts.has(part)).join('').length;
  return Math.max(
    1 - distance(ours, theirs) / Math.max(ours.length, theirs.length, 1),
    (2 * shared) / (ours.length + theirs.length || 1),
  );
}

/** The known names that are most like the typed one, best first. */
export function nearestNames(typed: string, known: string[], count = 1): string[] {
  const fitOf = fitTo(typed);
  return known
    .map((name) => ({ name, score: likeness(typed, name) + Number(fitOf(name) >= FIT.parts) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ name }) => name);
}
