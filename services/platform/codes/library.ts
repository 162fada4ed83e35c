export const LIBRARY_CODES = {} as const;
