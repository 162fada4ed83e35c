import { randomUUID } from 'node:crypto';
import type { Trace } from '../../schemas/generated/traces.js';
import type { Actor } from '../access/index.js';
import { isForeignKeyViolation, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import { liveHolders, liveLeases, traceNotFound, type LeaseRow, type Traces } from '../traces/index.js';
import { issueCapability } from './capabilities.js';
import type { Hosts } from './hosts.js';
import { heldBy, toLease } from './leases.js';

export interface Viewer {
  sessionId?: string;
  windowId?: string;
}

export interface Opening {
  open(actor: Actor, traceId: string, viewer: Viewer, signal: AbortSignal): Promise<Trace>;
  /** A trace's record, with the lease of this user's viewer session if it has one. */
  traceOf(actor: Actor, traceId: string, sessionId?: string): Promise<Trace>;
}

interface Granted {
  row: LeaseRow;
  capability: Trace['websocketCapability'];
}

/** Hashed because it is any text that the client chose. */
const sessionHashOf = ({ userId }: Actor, sessionId: string): string => fingerprint([userId, sessionId]);

async function rejoin(
  tx: Tx,
  actor: Actor,
  traceId: string,
  sessionId: string,
  holder?: Viewer,
): Promise<Granted | undefined> {
  const row = await liveLeases(tx)
    .where('trace_id', '=', traceId)
    .where('session_hash', '=', sessionHashOf(actor, sessionId))
    .where('state', '=', 'active')
    .forUpdate()
    .executeTakeFirst();
  if (!row) return undefined;
  const { capability, kept } = issueCapability(actor, row.capabilities);
  const held = holder && heldBy(row.id, liveHolders(row), { actor, windowId: holder.windowId });
  const update = tx.updateTable('viewer_leases').set({ ...held, capabilities: JSON.stringify(kept) });
  return { capability, row: await update.where('id', '=', row.id).returningAll().executeTakeFirstOrThrow() };
}

async function insert(
  tx: Tx,
  actor: Actor,
  lease: { id: string; trace_id: string },
  { sessionId, windowId }: Viewer,
): Promise<Granted> {
  await tx.deleteFrom('viewer_leases').where('expires_at', '<=', new Date()).execute();
  const { capability, kept } = issueCapability(actor, []);
  const values = {
    ...lease,
    ...heldBy(lease.id, [], { actor, windowId }),
    user_id: actor.userId,
    session_hash: sessionId ? sessionHashOf(actor, sessionId) : null,
    capabilities: JSON.stringify(kept),
  };
  try {
    return {
      capability,
      row: await tx.insertInto('viewer_leases').values(values).returningAll().executeTakeFirstOrThrow(),
    };
  } catch (error) {
    throw isForeignKeyViolation(error) ? traceNotFound(lease.trace_id) : error;
  }
}

export function createOpening({ db, traces }: { db: Database; traces: Traces }, hosts: Hosts): Opening {
  function withLease(trace: Trace, { row, capability }: Granted): Trace {
    const { id, state, mode, queueLength } = toLease(row, hosts.get(row.id));
    return {
      ...trace,
      leaseId: id,
      leaseState: state,
      leaseMode: mode,
      leaseModeReason: 'viewer',
      leaseQueueLength: queueLength,
      websocketCapability: capability,
    };
  }

  return {
    async open(actor, traceId, viewer, signal) {
      const trace = await traces.get(actor, traceId);
      if (trace.externalRpc) {
        throw new CodedError(
          'external_trace',
          `Your own trace processor holds this trace. Point the viewer at its port, ${trace.port}.`,
        );
      }
      const { sessionId } = viewer;
      const known =
        sessionId && (await db.scoped(actor, (tx) => rejoin(tx, actor, trace.id, sessionId, viewer)));
      if (known) await hosts.of(actor, known.row).ready();
      const lease = { id: randomUUID(), trace_id: trace.id, generation: 0 };
      const granted =
        known ||
        (await hosts.create(actor, lease, signal, () =>
          db.scoped(actor, (tx) => insert(tx, actor, lease, viewer)),
        ));
      return withLease({ ...trace, hasProcessor: true, processorStatus: 'ready' }, granted);
    },

    async traceOf(actor, traceId, sessionId) {
      const trace = await traces.get(actor, traceId);
      const known = sessionId && (await db.scoped(actor, (tx) => rejoin(tx, actor, trace.id, sessionId)));
      return known ? withLease(trace, known) : trace;
    },
  };
}
