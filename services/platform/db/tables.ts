import type { ResultTables } from './tables/results.js';
import type { SkillTables } from './tables/skills.js';
import type { TeamTables } from './tables/teams.js';
import type { ViewerTables } from './tables/viewers.js';
import type { TraceTables } from './tables/traces.js';
import type { ProvidersTables } from './tables/providers.js';
import type { AgentTables } from './tables/agent.js';
import type { ScenesTables } from './tables/scenes.js';
import type { ReplayTables } from './tables/replay.js';
import type { KnowledgeTables } from './tables/knowledge.js';
import type { LibraryTables } from './tables/library.js';
import type { EvolutionTables } from './tables/evolution.js';
import type { ClusterTables } from './tables/cluster.js';

export interface Tables
  extends
    TraceTables,
    ResultTables,
    TeamTables,
    SkillTables,
    ViewerTables,
    ProvidersTables,
    AgentTables,
    ScenesTables,
    ReplayTables,
    KnowledgeTables,
    LibraryTables,
    EvolutionTables,
    ClusterTables {}
