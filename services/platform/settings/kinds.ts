import bytes from 'bytes';
import { CodedError } from '../errors.js';

export const MIB = 1 << 20;
export const MAX_TIMER_MS = 2 ** 31 - 1;

export interface Kind<T> {
  expected: string;
  parse(text: string): T | undefined;
}

export const text: Kind<string> = { expected: 'text', parse: (value) => value };

export const integer = (min: number, max = Number.MAX_SAFE_INTEGER): Kind<number> => ({
  expected:
    max === Number.MAX_SAFE_INTEGER ? `a whole number from ${min}` : `a whole number from ${min} to ${max}`,
  parse: (value) => (/^\d+$/.test(value) && +value >= min && +value <= max ? +value : undefined),
});

export const size: Kind<number> = {
  expected: 'a size such as 1048576 or 50mb',
  parse: (value) => (/^\d+(\.\d+)? *([kmg]?b)?$/i.test(value) && bytes.parse(value)) || undefined,
};

export const oneOf = <T extends string>(...values: T[]): Kind<T> => ({
  expected: `one of ${values.join(', ')}`,
  parse: (value) => values.find((known) => known === value.toLowerCase()),
});

export const flag: Kind<boolean> = {
  expected: 'true or false',
  parse(value) {
    if (/^(true|1|yes|on|enabled)$/i.test(value)) return true;
    return /^(false|0|no|off|disabled)$/i.test(value) ? false : undefined;
  },
};

export interface Setting<T> {
  kind: Kind<T>;
  fallback: T;
  description: string;
  /** How the docs state the default, where it depends on the machine. */
  shownDefault?: string;
}

export const setting = <T, F extends T | undefined>(
  kind: Kind<T>,
  fallback: F,
  description: string,
  shownDefault?: string,
): Setting<T | F> => ({ kind, fallback, description, shownDefault });

export const httpUrl: Kind<string> = {
  expected: 'an HTTP or HTTPS URL',
  parse: (value) => (/^https?:\/\//i.test(value) && URL.canParse(value) ? value : undefined),
};

export const list: Kind<string[]> = {
  expected: 'a list with commas between its items',
  parse: (value) =>
    value
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean),
};

/** The values of a table of settings, by name. */
export type Values<Table extends Record<string, Setting<unknown>>> = {
  [Name in keyof Table]: Table[Name]['fallback'];
};

export interface Section<Table extends Record<string, Setting<unknown>>, Part> {
  settings: Table;
  read(values: Values<Table>): Part;
}

/** A table of settings, and the part of the configuration that their values make. */
export const section = <Table extends Record<string, Setting<unknown>>, Part>(
  settings: Table,
  read: (values: Values<Table>) => Part,
): Section<Table, Part> => ({ settings, read });

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new CodedError('invalid_configuration', message);
}
