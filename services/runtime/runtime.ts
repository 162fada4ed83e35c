import type { RuntimeHealth, RuntimeView } from '../../schemas/generated/runtime.js';
import { can, type Actor, type Audit } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import { aiPolicyOf } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { VERSION } from '../platform/package-info.js';
import type { Providers } from '../providers/index.js';
import { latestEvents } from '../runs/index.js';
import type { LoadedTraces } from '../traces/index.js';
import type { Viewers } from '../viewers/index.js';

const RECENT = 20;

/** What an administrator sees of the server. It is their workspace's share, never another's. */
export interface Runtime {
  health(actor: Actor): Promise<RuntimeHealth>;
  view(actor: Actor): Promise<Omit<RuntimeView, 'success'>>;
}

interface Dependencies {
  config: Config;
  db: Database;
  analysis: Analysis;
  audit: Audit;
  loadedTraces: LoadedTraces;
  providers: Providers;
  viewers: Viewers;
}

const tally = (names: string[]): Record<string, number> =>
  names.reduce<Record<string, number>>(
    (counts, name) => ({ ...counts, [name]: (counts[name] ?? 0) + 1 }),
    {},
  );

export function createRuntime(dependencies: Dependencies): Runtime {
  const { config, db, analysis, audit, loadedTraces, providers, viewers } = dependencies;
  const aiPolicy = aiPolicyOf(config.ai);

  return {
    health: async (actor) => ({
      status: 'OK',
      timestamp: new Date().toISOString(),
      environment: actor.isLocal ? 'local' : 'team',
      version: VERSION,
      engineVersion: analysis.engine.version,
      aiPolicy,
      aiEngine: {
        ...(await providers.describe(actor)),
        aiEnabled: aiPolicy.aiEnabled,
        disabledReason: aiPolicy.disabledReason,
        authRequired: !actor.isLocal,
      },
    }),

    async view(actor) {
      const { tenantId, workspaceId, userId } = actor;
      const {
        processors: { queueLength, ...processors },
        ramBudget,
      } = await loadedTraces.stats(actor);
      const leases = await viewers.list(actor);
      return {
        generatedAt: new Date().toISOString(),
        scope: { tenantId, workspaceId, userId },
        leases: {
          ...leases,
          countsByState: tally(leases.items.map(({ state }) => state)),
          countsByHolderType: tally(
            leases.items.flatMap(({ holders }) => holders.map(({ holderType }) => holderType)),
          ),
        },
        llmCost: await providers.usage(actor),
        processors: {
          ...processors,
          ramBudget,
          queueTotals: { queueLength },
          rssTotals: { rssBytes: ramBudget.observedProcessorRssBytes },
        },
        events: {
          recentAgentEvents: await db.scoped(actor, (tx) => latestEvents(tx, RECENT)),
          recentAuditEvents: can(actor, 'audit:read')
            ? (await audit.list(actor, { workspaceId, limit: RECENT })).events
            : [],
        },
      };
    },
  };
}
