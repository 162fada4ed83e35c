import { randomBytes } from 'node:crypto';
import type { Actor, Pass } from '../access/index.js';
import type { Scope } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import type { LeaseRow } from '../traces/index.js';

export const CAPABILITY_PREFIX = 'smartperfetto.tp.';
const LIFETIME_MS = 10 * 60_000;
const MAX_PER_LEASE = 16;

type Kept = LeaseRow['capabilities'];

const unexpired = (kept: Kept): Kept => kept.filter(({ expiresAt }) => Date.parse(expiresAt) > Date.now());

export const badCapability = (): CodedError =>
  new CodedError(
    'unauthorized',
    "Offer this lease's websocketCapability.protocol as the WebSocket subprotocol. It lasts 10 minutes; open the viewer again for a new one.",
  );

/** A browser sends no header with a WebSocket, so the capability itself says where to look for its lease. */
export function issueCapability(
  { tenantId, workspaceId, pass }: Actor,
  earlier: Kept,
): { capability: { protocol: string; expiresAt: string }; kept: Kept } {
  const scope = Buffer.from(`${tenantId} ${workspaceId}`).toString('base64url');
  const protocol = `${CAPABILITY_PREFIX}${scope}.${randomBytes(32).toString('base64url')}`;
  const expiresAt = new Date(Date.now() + LIFETIME_MS).toISOString();
  const kept = [...unexpired(earlier), { hash: sha256(protocol), expiresAt, pass }].slice(-MAX_PER_LEASE);
  return { capability: { protocol, expiresAt }, kept };
}

/** Only a claim, until `passBehind` finds it: the hash covers it. */
export function scopeOf(protocol: string): Scope {
  const [encoded = ''] = protocol.slice(CAPABILITY_PREFIX.length).split('.');
  const [, tenantId, workspaceId] =
    /^([!-~]+) ([!-~]+)$/.exec(Buffer.from(encoded, 'base64url').toString()) ?? [];
  if (!tenantId || !workspaceId) throw badCapability();
  return { tenantId, workspaceId };
}

/** What the request that got this capability was let in on. Undefined unless it is a live one of this lease. */
export const passBehind = (lease: LeaseRow, protocol: string): Pass | undefined =>
  unexpired(lease.capabilities).find(({ hash }) => hash === sha256(protocol))?.pass;
