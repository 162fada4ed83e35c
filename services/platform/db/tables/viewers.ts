export type ViewerTables = object;
