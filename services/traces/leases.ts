import { sql, type Selectable, type SelectQueryBuilder } from 'kysely';
import type { Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';

/** How long a draining lease lasts if no server is left to say that its work has ended. */
const DRAIN_MS = 60_000;

export type LeaseRow = Selectable<Tables['viewer_leases']>;

export interface BlockingLease {
  id: string;
  traceId: string;
  state: LeaseRow['state'];
  holderCount: number;
  holderTypes: string[];
}

/** An expired lease counts as gone, whether or not its row has been removed yet. */
export const liveLeases = (tx: Tx): SelectQueryBuilder<Tables, 'viewer_leases', LeaseRow> =>
  tx.selectFrom('viewer_leases').selectAll().where('expires_at', '>', new Date()).orderBy('created_at');

export const liveHolders = ({ holders, state }: LeaseRow): LeaseRow['holders'] =>
  holders.filter(({ expiresAt }) => state !== 'released' && Date.parse(expiresAt) > Date.now());

/** The leases in use: those of some traces, or of the whole workspace. */
export async function blockingLeases(tx: Tx, traceIds?: string[]): Promise<BlockingLease[]> {
  const inUse = liveLeases(tx).where('state', '!=', 'released');
  const rows = await (traceIds ? inUse.where(sql<boolean>`trace_id = ANY (${traceIds})`) : inUse).execute();
  return rows.map((row) => ({
    id: row.id,
    traceId: row.trace_id,
    state: row.state,
    holderCount: liveHolders(row).length,
    holderTypes: [...new Set(liveHolders(row).map(({ holderType }) => holderType))],
  }));
}

/** From now on these leases take no request. The server that holds one releases it when its work has ended. */
export async function drainLeases(tx: Tx, column: 'id' | 'trace_id', ...values: string[]): Promise<void> {
  await tx
    .updateTable('viewer_leases')
    .set({ state: 'draining', expires_at: sql`least(expires_at, ${new Date(Date.now() + DRAIN_MS)})` })
    .where(sql<boolean>`${sql.ref(column)} = ANY (${values})`)
    .where('state', '=', 'active')
    .execute();
}
