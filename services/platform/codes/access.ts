export const ACCESS_CODES = {
  unauthorized: 401,
  forbidden: 403,
} as const;
