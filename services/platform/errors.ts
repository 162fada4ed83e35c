import { ERROR_STATUS, type ErrorCode } from './error-codes.js';

/** A failure that the caller can act on. Its message is shown to them, so it says what to do. */
export class CodedError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Further fields of the error reply, such as `details`. */
    readonly fields: Record<string, unknown> = {},
    /** For the few codes whose status differs by route. */
    readonly status: number = ERROR_STATUS[code],
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is CodedError =>
  error instanceof CodedError && codes.includes(error.code);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
