import type { Config } from '../platform/config.js';
import type { LookUp } from './privileged.js';

/** The private addresses that a URL from a user may lead to. Undefined in local mode, where it may lead to any. */
export async function privateRangesOf({
  config,
  lookUp,
}: {
  config: Config;
  lookUp: LookUp;
}): Promise<string[] | undefined> {
  // Not `actor.isLocal`, which is false in a job even in local mode.
  const isTeam = config.access.teamMode || (await lookUp.deployment()).hasHadKeys;
  return isTeam ? config.ai.privateRanges : undefined;
}
