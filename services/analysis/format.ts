import type { Subject } from '../../schemas/generated/common.js';

const UNIT_SUFFIXES: Record<string, string> = { '': '', count: '', '%': '%', mhz: ' MHz' };

/** By their number of decimals. Making one takes far longer than using it. */
const FORMATS = [0, 1, 2].map(
  (digits) => new Intl.NumberFormat('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }),
);

export function formatNumber(value: number): string {
  const size = Math.abs(value);
  const digits = size >= 1000 || Number.isInteger(value) ? 0 : size >= 10 ? 1 : 2;
  return FORMATS[digits]?.format(value) ?? '';
}

export const formatValue = (value: number, unit = ''): string =>
  formatNumber(value) + (Object.hasOwn(UNIT_SUFFIXES, unit) ? (UNIT_SUFFIXES[unit] ?? '') : ` ${unit}`);

export const formatChange = (value: number, unit?: string): string =>
  (value > 0 ? '+' : '') + formatValue(value, unit);

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatSubject = (subject: Subject = {}): string => Object.values(subject).join(', ');
