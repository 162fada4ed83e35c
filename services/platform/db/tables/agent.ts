export type AgentTables = object;
