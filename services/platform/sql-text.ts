// Text in the engine's SQL. The database takes its values as parameters.
import { CodedError } from './errors.js';

/** For a place inside single quotes. */
export function sqlEscaped(text: string): string {
  if (text.includes('\0')) throw new CodedError('invalid_parameter', 'A parameter contains a NUL character.');
  return text.replaceAll("'", "''");
}

export const sqlString = (text: string): string => `'${sqlEscaped(text)}'`;

export const sqlName = (name: string): string => `"${name.replaceAll('"', '""').replaceAll('\0', '')}"`;
