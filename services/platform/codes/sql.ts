export const SQL_CODES = {
  sql_error: 400,
  table_not_found: 404,
  thread_not_found: 404,
  question_not_understood: 422,
  tool_failed: 422,
} as const;
