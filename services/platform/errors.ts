import { ACCESS_CODES } from './codes/access.js';
import { COMMON_CODES } from './codes/common.js';
import { ENGINE_CODES } from './codes/engine.js';
import { RESULTS_CODES } from './codes/results.js';
import { SKILL_CODES } from './codes/skill.js';
import { SQL_CODES } from './codes/sql.js';

/** Every error code, with its HTTP status. Codes in capitals are spelt as existing clients expect them. */
export const ERROR_STATUS = {
  ...COMMON_CODES,
  ...ACCESS_CODES,
  ...ENGINE_CODES,
  ...SKILL_CODES,
  ...SQL_CODES,
  ...RESULTS_CODES,
};

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure that the caller can act on. Its message is shown to them, so it says what to do. */
export class CodedError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Further fields of the error reply, such as `details`. */
    readonly fields: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is CodedError =>
  error instanceof CodedError && codes.includes(error.code);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
