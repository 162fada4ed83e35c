export const CLUSTER_CODES = {} as const;
