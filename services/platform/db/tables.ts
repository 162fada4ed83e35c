import type { ResultTables } from './tables/results.js';
import type { SkillTables } from './tables/skills.js';
import type { TeamTables } from './tables/teams.js';
import type { ViewerTables } from './tables/viewers.js';
import type { TraceTables } from './tables/traces.js';

export interface Tables extends TraceTables, ResultTables, TeamTables, SkillTables, ViewerTables {}
