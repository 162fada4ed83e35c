export const LIBRARY_CODES = {
  case_not_found: 404,
  case_edge_not_found: 404,
  memory_entry_not_found: 404,
} as const;
