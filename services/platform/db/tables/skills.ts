export type SkillTables = object;
