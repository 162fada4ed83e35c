import type { Selectable } from 'kysely';
import type { Alert, AlertState } from '../../../schemas/generated/gates/alerts.js';
import type { Cause } from '../../../schemas/generated/gates/gates.js';
import { pick } from '../../platform/collections.js';
import type { Tx } from '../../platform/db/database.js';
import type { Tables } from '../../platform/db/tables.js';
import { pagePath } from '../../platform/page-paths.js';
import type { Tracked } from '../core/history/alerts.js';
import type { Loss } from '../core/history/losses.js';
import { describeAlert } from '../core/history/wording.js';

/** Of a branch, in each state. Older ones lie far outside what gates and alerts look at. */
const MOST_READ = 100;

/** What the builds on either side of an alert's worst loss tell of it. */
export interface Findings {
  causes: Cause[];
  author?: string;
  subject?: string;
}

declare module '../../platform/db/stored.js' {
  interface Stored {
    alertLosses: Loss[];
    alertFindings: Findings;
  }
}

export type AlertRow = Selectable<Tables['alerts']>;

/** Newest first, within each state. */
export async function alertsOn(
  tx: Tx,
  branch: string,
  states: AlertState[],
): Promise<(Tracked & { id: string })[]> {
  const alerts = [];
  for (const state of states) {
    const query = tx
      .selectFrom('alerts')
      .select(['id', 'state', 'losses'])
      .where((row) => row.and({ branch, state }));
    alerts.push(...(await query.orderBy('created_at', 'desc').limit(MOST_READ).execute()));
  }
  return alerts;
}

export const alertsInForce = (tx: Tx, branch: string): ReturnType<typeof alertsOn> =>
  alertsOn(tx, branch, ['open', 'accepted']);

export function toAlert(row: AlertRow, publicUrl: string): Alert {
  const { id, state, branch, losses, findings } = row;
  const lead = losses[0] as Loss;
  const ofBoth = (loss: Loss) =>
    pick(loss, 'kind', 'device', 'benchmark', 'metricKey', 'deltaPct', 'lastGoodCommit', 'firstBadCommit');
  return {
    id,
    state,
    branch,
    ...ofBoth(lead),
    ...findings,
    summary: describeAlert(losses, findings.causes),
    changes: losses.map((loss) => ({
      ...ofBoth(loss),
      ...pick(loss, 'label', 'unit', 'before', 'after', 'fixedCommit'),
    })),
    fixedCommit: row.fixed_commit ?? undefined,
    acceptedBy: row.accepted_by ?? undefined,
    reason: row.reason ?? undefined,
    createdAt: row.created_at.getTime(),
    url: publicUrl + pagePath(row.workspace_id, ['alerts', id]),
  };
}
