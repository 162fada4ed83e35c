export const ENGINE_CODES = {
  unreadable_trace: 422,
  query_timeout: 422,
  memory_limit_exceeded: 422,
  result_too_large: 422,
  engine_crashed: 422,
} as const;
