import type { Analysis } from '../analysis/analysis.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { Config } from '../platform/config.js';
import { wholeTenant, type Database } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import type { Queue } from '../platform/queue.js';
import { forgetEndedWindows } from '../platform/rate-counts/privileged.js';
import type { Webhooks } from '../webhooks/index.js';
import { forgetExpiredSignIns, retentionPolicies, tenantsToPurge, unusedBlobs } from './privileged.js';
import { purge, PURGED_TOPIC } from './purge.js';
import { applyRetention } from './retention.js';

interface Dependencies {
  config: Config;
  db: Database;
  blobs: Blobs;
  queue: Queue;
  log: Logger;
  analysis: Analysis;
  webhooks: Webhooks;
}

/** The scheduled job: purges, retention, and the removal of what nothing refers to. */
export async function startUpkeep(dependencies: Dependencies): Promise<void> {
  const { config, db, blobs, queue, log, analysis, webhooks } = dependencies;
  // One tenant's failure must not hold up the others. The next round tries again.
  const attempt = (work: Promise<unknown>): Promise<unknown> =>
    work.catch((err: unknown) => log.error({ err }, 'upkeep failed'));

  queue.subscribe(PURGED_TOPIC, (tenantId = '') => {
    analysis.engine.unload(
      tenantId,
      analysis.engine.stats(tenantId).loaded.map(({ sha256 }) => sha256),
    );
  });

  async function removeOrphans(): Promise<void> {
    const count = await blobs.removeOrphans(config.cluster.orphanGraceMs);
    if (count > 0) log.info({ count }, 'orphaned files removed');
  }

  if (!config.cluster.runsJobs) return;
  await queue.keepUp(async () => {
    for (const tenantId of await tenantsToPurge(db)) await attempt(purge(dependencies, tenantId));
    for (const { policy, ...scope } of await retentionPolicies(db))
      await attempt(applyRetention(db, scope, policy ?? {}));
    for (const { tenantId, sha256 } of await unusedBlobs(db)) {
      if (await attempt(blobs.release(wholeTenant({ tenantId }), sha256)))
        analysis.engine.unload(tenantId, [sha256]);
    }
    await forgetExpiredSignIns(db);
    await forgetEndedWindows(db);
    await attempt(webhooks.tidy());
    await attempt(removeOrphans());
  });
}
