/** Every error code, with its HTTP status. Codes in capitals are spelt as existing clients expect them. */
export const ERROR_STATUS = {
  invalid_request: 400,
  invalid_parameter: 400,
  missing_file: 400,
  sql_error: 400,
  INVALID_TRACE_LIST_PAGE: 400,
  not_supported: 400,
  invalid_batch_trace_request: 400,
  invalid_batch_trace_limit: 400,
  unsupported_batch_skill_type: 400,
  unauthorized: 401,
  forbidden: 403,
  route_not_found: 404,
  trace_not_found: 404,
  skill_not_found: 404,
  unknown_skill: 404,
  batch_trace_run_not_found: 404,
  snapshot_not_found: 404,
  comparison_not_found: 404,
  report_not_found: 404,
  build_not_found: 404,
  gate_not_found: 404,
  baseline_not_found: 404,
  gate_run_not_found: 404,
  gate_not_finished: 409,
  body_too_large: 413,
  trace_too_large: 413,
  unsupported_media_type: 415,
  range_not_satisfiable: 416,
  invalid_skill: 422,
  unsupported_skill_type: 422,
  unreadable_trace: 422,
  query_timeout: 422,
  memory_limit_exceeded: 422,
  result_too_large: 422,
  engine_crashed: 422,
  invalid_benchmark_data: 422,
  invalid_archive: 422,
  empty_build: 422,
  idempotency_key_reused: 422,
  run_deadline_exceeded: 422,
  batch_trace_api_busy: 429,
  too_many_runs: 429,
  cancelled: 499,
  unhandled_error: 500,
  invalid_configuration: 500,
  data_folder_locked: 500,
  shutting_down: 503,
  insufficient_storage: 507,
} as const;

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
