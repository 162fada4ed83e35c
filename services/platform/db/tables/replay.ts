export type ReplayTables = object;
