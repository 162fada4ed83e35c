export type EvolutionTables = object;
