import type { ProviderTestResult } from '../../schemas/generated/providers.js';
import type { AiEngine } from '../../schemas/generated/runtime.js';
import { privateRangesOf, type Actor, type LookUp } from '../access/index.js';
import { aiPolicyOf, requireAi } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { hasCode } from '../platform/errors.js';
import { askOnce, tryTools, type Completion, type ModelPrompt } from '../platform/models/calls.js';
import { runtimeOf, type Route } from '../platform/models/endpoint.js';
import { credentialSourcesOf, routeFromEnvironment } from '../platform/models/environment.js';
import { MODEL_ERRORS } from '../platform/models/failures.js';
import type { Model, ModelUsage } from '../platform/models/model.js';
import { modelAt } from '../platform/models/model-at.js';
import type { Vault } from '../platform/vault.js';
import { credentialsOf, endpointOf } from './connection.js';
import { activeRow, ownerOf, ownersFor, rowWithId, type Holder, type ProviderRow } from './queries.js';
import { withSecrets } from './secrets.js';
import type { Usage } from './usage.js';

/** Finds and calls models. It asks for no permission, since jobs use it too. */
export interface Models {
  /**
   * By id; for null the environment's. With neither, the user's own active profile, else the workspace's, else the
   * environment's.
   */
  resolve(actor: Actor, providerId?: string | null): Promise<Model | undefined>;
  /** Asks the light model once and records the usage. Undefined if AI is off or there is no model. */
  complete(
    actor: Actor,
    request: ModelPrompt & { providerId?: string | null },
    signal?: AbortSignal,
  ): Promise<Completion | undefined>;
  test(actor: Actor, holder: Holder, id: string, signal?: AbortSignal): Promise<ProviderTestResult>;
  describe(actor: Actor): Promise<Omit<AiEngine, 'aiEnabled' | 'authRequired'>>;
}

export interface Dependencies {
  config: Config;
  db: Database;
  lookUp: LookUp;
}

export function createModels({ config, db, lookUp }: Dependencies, vault: Vault, usage: Usage): Models {
  async function routeOf(row: ProviderRow | undefined): Promise<Route | undefined> {
    return row ? routeOfProfile(row) : routeFromEnvironment(config);
  }

  async function routeOfProfile(row: ProviderRow): Promise<Route> {
    return {
      providerId: row.id,
      endpoint: endpointOf(row.settings),
      credentials: credentialsOf(withSecrets(row.settings, vault.open(row))),
      privateRanges: await privateRangesOf({ config, lookUp }),
    };
  }

  const rowFor = async (actor: Actor, id?: string | null): Promise<ProviderRow | undefined> =>
    id === null
      ? undefined
      : db.scoped(actor, (tx) =>
          id === undefined ? activeRow(tx, ownersFor(actor)) : rowWithId(tx, ownersFor(actor), id),
        );

  const recorded = (actor: Actor, signal?: AbortSignal) => ({
    signal,
    record: (used: ModelUsage) => usage.recordUsage(actor, used),
  });

  return {
    async resolve(actor, providerId) {
      const route = await routeOf(await rowFor(actor, providerId));
      return route && modelAt(route);
    },

    async complete(actor, { system, prompt, providerId }, signal) {
      if (!aiPolicyOf(config.ai).aiEnabled) return undefined;
      const route = await routeOf(await rowFor(actor, providerId));
      return route && askOnce(modelAt(route, 'light'), { system, prompt }, recorded(actor, signal));
    },

    async test(actor, holder, id, signal) {
      requireAi(config.ai, 'provider_test');
      const row = await db.scoped(actor, (tx) => rowWithId(tx, [ownerOf(actor, holder)], id));
      const model = modelAt(await routeOfProfile(row));
      // Loading the SDK is no part of the provider's latency.
      await model.connect();
      const startedAt = performance.now();
      const { hasAnswered, failure } = await tryTools(model, recorded(actor, signal));
      return {
        success: !failure,
        latencyMs: Math.round(performance.now() - startedAt),
        modelVerified: hasAnswered,
        ...(failure && { error: failure.message, code: failure.code, retryable: failure.retryable }),
      };
    },

    async describe(actor) {
      const row = await rowFor(actor);
      const diagnostics: string[] = [];
      const route = await routeOf(row).catch((error: unknown) => {
        if (!hasCode(error, ...MODEL_ERRORS)) throw error;
        diagnostics.push(error.message);
        return undefined;
      });
      const envCredentialSources = credentialSourcesOf(config);
      const isSetUp = route !== undefined || diagnostics.length > 0;
      return {
        runtime: route ? runtimeOf(route.endpoint) : isSetUp ? 'unavailable' : 'built-in',
        model: route?.endpoint.models.primary,
        providerMode: route?.endpoint.protocol ?? 'none',
        configured: route !== undefined,
        source: row ? 'provider' : isSetUp ? 'env' : 'default',
        credentialSource: row ? 'provider-manager' : 'env-or-default',
        envCredentialSources,
        providerOverridesEnv: row !== undefined && envCredentialSources.length > 0,
        activeProvider: row && { id: row.id, name: row.settings.name, type: row.settings.type },
        diagnostics,
      };
    },
  };
}
