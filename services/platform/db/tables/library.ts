export type LibraryTables = object;
