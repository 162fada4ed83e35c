export type ClusterTables = object;
