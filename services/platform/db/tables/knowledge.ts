export type KnowledgeTables = object;
