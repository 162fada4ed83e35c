import { randomUUID } from 'node:crypto';
import type { Database } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import type { Queue } from '../platform/queue.js';
import type { RunContext } from '../runs/index.js';
import { helpOthers, type HelperDependencies } from './helper.js';
import { holdChores, type InTurn } from './holder.js';
import { linkOver, type Link } from './protocol.js';

/** Spreads a run's traces over all workers. Only the process that holds the run writes to it. */
export interface Distribution {
  /** `lanes` is how many of its chores each process may do at once. */
  hold(context: RunContext, lanes: number): InTurn;
  /** Works for other processes' runs until the returned function is called. */
  help(): () => void;
}

export function createDistribution(
  dependencies: HelperDependencies & { db: Database; queue: Queue; log: Logger },
): Distribution {
  const { db, queue, log, analysis } = dependencies;
  const link: Link = {
    ...linkOver(queue, log),
    isShared: db.isShared,
    processId: randomUUID(),
    callTopic: `help/${analysis.version}`,
  };
  return {
    hold: (context, lanes) => holdChores(link, context, lanes),
    help: () => helpOthers(link, dependencies),
  };
}
