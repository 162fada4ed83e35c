import { InvalidArgumentError } from 'commander';

/** Kept as text, since a timestamp can be too large for a number. */
export function nanoseconds(text: string): string {
  if (/^\d{1,19}$/.test(text)) return text;
  throw new InvalidArgumentError('It must be a whole number of nanoseconds.');
}

export function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1.');
}
