import { CodedError } from './errors.js';
import type { Setting, Values } from './settings/kinds.js';
import * as access from './settings/access.js';
import * as ai from './settings/ai.js';
import * as engine from './settings/engine.js';
import * as runs from './settings/runs.js';
import * as server from './settings/server.js';
import * as skills from './settings/skills.js';
import * as agent from './settings/agent.js';
import * as scenes from './settings/scenes.js';
import * as replay from './settings/replay.js';
import * as knowledge from './settings/knowledge.js';
import * as library from './settings/library.js';
import * as evolution from './settings/evolution.js';
import * as cluster from './settings/cluster.js';

/** Every setting. docs/configuration.md is generated from this table. */
export const SETTINGS = {
  ...server.SETTINGS,
  ...access.SETTINGS,
  ...engine.SETTINGS,
  ...runs.SETTINGS,
  ...skills.SETTINGS,
  ...ai.SETTINGS,
  ...agent.SETTINGS,
  ...scenes.SETTINGS,
  ...replay.SETTINGS,
  ...knowledge.SETTINGS,
  ...library.SETTINGS,
  ...evolution.SETTINGS,
  ...cluster.SETTINGS,
};

export type Config = server.ServerConfig &
  access.AccessConfig &
  engine.EngineConfig &
  runs.RunsConfig &
  skills.SkillsConfig &
  ai.AiConfig &
  agent.AgentConfig &
  scenes.ScenesConfig &
  replay.ReplayConfig &
  knowledge.KnowledgeConfig &
  library.LibraryConfig &
  evolution.EvolutionConfig &
  cluster.ClusterConfig;

function read(name: string, { kind, fallback }: Setting<unknown>, given?: string): unknown {
  const raw = (given ?? process.env[name])?.trim();
  if (!raw) return fallback;
  const value = kind.parse(raw);
  if (value !== undefined) return value;
  throw new CodedError('invalid_configuration', `${name} must be ${kind.expected}, not "${raw}".`);
}

/** For a command of the user's that we run: our own environment, and these on top. */
export const environmentWith = (added: Record<string, string>): NodeJS.ProcessEnv => ({
  ...process.env,
  ...added,
});

/** Reads the environment. `overrides`, such as command-line flags, win over it. */
export function loadConfig(overrides: Partial<Record<keyof typeof SETTINGS, string>> = {}): Config {
  const values = Object.fromEntries(
    Object.entries(SETTINGS).map(([name, setting]) => [
      name,
      read(name, setting, overrides[name as keyof typeof SETTINGS]),
    ]),
  ) as Values<typeof SETTINGS>;
  return {
    ...server.configOf(values),
    ...access.configOf(values),
    ...engine.configOf(values),
    ...runs.configOf(values),
    ...skills.configOf(values),
    ...ai.configOf(values),
    ...agent.configOf(values),
    ...scenes.configOf(values),
    ...replay.configOf(values),
    ...knowledge.configOf(values),
    ...library.configOf(values),
    ...evolution.configOf(values),
    ...cluster.configOf(values),
  };
}
