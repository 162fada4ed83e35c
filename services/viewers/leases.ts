import { randomUUID } from 'node:crypto';
import type { Lease, ViewerVisibility } from '../../schemas/generated/viewers.js';
import type { Actor, Permission } from '../access/index.js';
import { asId, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { liveHolders, liveLeases, type LeaseRow } from '../traces/index.js';
import type { Host } from './host.js';

/** Browsers slow the timers of a hidden tab, and stop those of a sleeping machine. */
const HOLDER_LIFETIME_MS = { visible: 90_000, hidden: 10 * 60_000, offline: 30 * 60_000 };
const MAX_HOLDERS = 16;

export const VIEWING: Permission[] = ['trace:read'];

type Holder = LeaseRow['holders'][number];

export interface Holding {
  actor: Actor;
  windowId?: string;
  visibility?: ViewerVisibility;
}

export const leaseNotFound = (): CodedError =>
  new CodedError(
    'lease_not_found',
    'This workspace has no such lease: it may have expired. Open the viewer again.',
  );

export const leaseEnded = (state: string): CodedError =>
  new CodedError('lease_ended', `This lease is ${state}. Open the viewer again.`, { state });

export const leaseWithId = (tx: Tx, id: string): ReturnType<typeof liveLeases> =>
  liveLeases(tx).where('id', '=', asId(id));

export function requireActive(row: LeaseRow | undefined): LeaseRow {
  if (!row) throw leaseNotFound();
  if (row.state !== 'active') throw leaseEnded(row.state);
  return row;
}

export const holderRefOf = ({ actor, windowId }: Holding): string => windowId ?? `user:${actor.userId}`;

/** A lease lasts as long as its last holder. */
export const withHolders = (holders: Holder[]): { holders: string; expires_at: Date } => ({
  holders: JSON.stringify(holders),
  expires_at: new Date(Math.max(...holders.map(({ expiresAt }) => Date.parse(expiresAt)))),
});

/** The columns of a lease once this holder has been heard from. */
export function heldBy(
  leaseId: string,
  earlier: Holder[],
  holding: Holding,
): { holders: string; heartbeat_at: Date; expires_at: Date } {
  const { actor, windowId = null, visibility = 'visible' } = holding;
  const now = new Date();
  const holderRef = holderRefOf(holding);
  const known = earlier.find((holder) => holder.holderRef === holderRef);
  const holder: Holder = {
    id: known?.id ?? randomUUID(),
    leaseId,
    holderType: 'frontend_http_rpc',
    holderRef,
    windowId,
    heartbeatAt: now.toISOString(),
    expiresAt: new Date(+now + HOLDER_LIFETIME_MS[visibility]).toISOString(),
    createdAt: known?.createdAt ?? now.toISOString(),
    metadata: { userId: actor.userId, frontendVisibility: visibility },
    pass: actor.pass,
  };
  const holders = [...earlier.filter((other) => other !== known), holder].slice(-MAX_HOLDERS);
  return { ...withHolders(holders), heartbeat_at: now };
}

export function toLease(row: LeaseRow, host: Host | undefined): Lease {
  const holders = liveHolders(row).map((holder) => ({ ...holder, pass: undefined }));
  return {
    id: row.id,
    tenantId: row.tenant_id,
    workspaceId: row.workspace_id,
    traceId: row.trace_id,
    mode: 'isolated',
    state: row.state === 'active' ? (host?.state ?? 'active') : row.state,
    rssBytes: host?.bytes ?? null,
    queueLength: host?.queueLength ?? 0,
    heartbeatAt: row.heartbeat_at.toISOString(),
    expiresAt: row.expires_at.toISOString(),
    holderCount: holders.length,
    holders,
  };
}
