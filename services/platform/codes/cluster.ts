export const CLUSTER_CODES = {
  database_not_empty: 409,
  database_unavailable: 503,
  storage_unavailable: 503,
  not_ready: 503,
} as const;
