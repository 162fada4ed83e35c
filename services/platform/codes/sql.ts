export const SQL_CODES = {
  sql_error: 400,
} as const;
