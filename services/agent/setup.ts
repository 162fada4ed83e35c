import type { AnalyzeOptions } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import type { Knowledge } from '../knowledge/index.js';
import type { Config } from '../platform/config.js';
import type { Providers } from '../providers/index.js';
import { refuseIf } from './requests.js';
import type { Setup } from './sessions.js';

export interface SetupDependencies {
  config: Config;
  providers: Providers;
  knowledge: Knowledge;
}

/** What a session keeps for all of its runs: its language, model and sources. */
export async function newSetup(
  { config, providers, knowledge }: SetupDependencies,
  actor: Actor,
  providerId: string | null | undefined,
  options: AnalyzeOptions = {},
): Promise<Setup> {
  const model = await providers.resolve(actor, providerId);
  return {
    language: options.outputLanguage ?? config.agent.language,
    pin: model && { providerId: model.providerId, snapshotHash: model.snapshotHash },
    sources: await knowledge.select(actor, options),
  };
}

/** Returns whether the session's provider has been edited since. */
export async function checkSetup(
  { providers, knowledge }: SetupDependencies,
  actor: Actor,
  { pin, sources }: Setup,
  options: AnalyzeOptions = {},
): Promise<boolean> {
  const isNamed = [options.codeAwareMode, options.codebaseIds, options.knowledgeSourceIds].some(
    (option) => option !== undefined,
  );
  const now =
    isNamed || sources ? await knowledge.select(actor, isNamed ? options : { ...sources }) : undefined;
  refuseIf(
    now?.fingerprint !== sources?.fingerprint,
    'ANALYSIS_CONTEXT_CHANGED_RESTART_REQUIRED',
    "The session's sources or their consent have changed. Start a new session.",
  );
  if (!pin) return false;
  const model = await providers.resolve(actor, pin.providerId);
  refuseIf(!model, 'PROVIDER_NOT_FOUND', "The session's model is no longer configured. Start a new session.");
  return model?.snapshotHash !== pin.snapshotHash;
}
