import { CodedError } from './errors.js';
import { access } from './settings/access.js';
import { agent } from './settings/agent.js';
import { ai } from './settings/ai.js';
import { cluster } from './settings/cluster.js';
import { engine } from './settings/engine.js';
import { features } from './settings/features.js';
import { demand, type Setting, type Values } from './settings/kinds.js';
import { knowledge } from './settings/knowledge.js';
import { runs } from './settings/runs.js';
import { server } from './settings/server.js';

const SECTIONS = [server, access, engine, runs, ai, agent, knowledge, features, cluster] as const;

/** One type with the fields of every member of a union. */
type Joined<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Settings = Joined<(typeof SECTIONS)[number]['settings']>;
export type Config = Joined<ReturnType<(typeof SECTIONS)[number]['read']>>;

/** Every setting. The reference of settings is generated from this table. */
export const SETTINGS = Object.assign({}, ...SECTIONS.map(({ settings }) => settings)) as Settings;

function read(name: string, { kind, fallback }: Setting<unknown>, given?: string): unknown {
  const raw = (given ?? process.env[name])?.trim();
  if (!raw) return fallback;
  const value = kind.parse(raw);
  if (value !== undefined) return value;
  throw new CodedError('invalid_configuration', `${name} must be ${kind.expected}, not "${raw}".`);
}

/** What a CI system says about its job. These are not settings of ours. */
export const ciVariables = (): NodeJS.ProcessEnv => process.env;

/** For a command of the user's that we run: our own environment, and these on top. */
export const environmentWith = (added: Record<string, string>): NodeJS.ProcessEnv => ({
  ...process.env,
  ...added,
});

/** Reads the environment. `overrides`, such as command-line flags, win over it. */
export function loadConfig(overrides: Partial<Record<keyof Settings, string>> = {}): Config {
  const values = Object.fromEntries(
    Object.entries(SETTINGS).map(([name, setting]) => [
      name,
      read(name, setting, overrides[name as keyof Settings]),
    ]),
  ) as Values<Settings>;
  const config = Object.assign({}, ...SECTIONS.map((section) => section.read(values))) as Config;
  // Without it each data folder would get a key of its own, and no worker could read a provider's secrets.
  demand(
    !config.s3 || config.access.serverSecret,
    "With a bucket, give every process the same SMARTPERFETTO_SERVER_SECRET. Use the text of the data folder's provider-secrets.key if there is one, or else: openssl rand -hex 32",
  );
  return config;
}
