import type { Spot } from '../../schemas/generated/skills.js';
import type {
  Lease,
  LeaseActionReply,
  LeaseHolder,
  LeaseList,
  ViewerVisibility,
} from '../../schemas/generated/viewers.js';
import type { Access, Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import { relayQuery, relayStatus } from '../analysis/engine/relay.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { Config } from '../platform/config.js';
import { asId, type Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { Queue } from '../platform/queue.js';
import {
  blockingLeases,
  drainLeases,
  liveHolders,
  liveLeases,
  type LeaseRow,
  type Traces,
} from '../traces/index.js';
import { badCapability, passBehind, scopeOf } from './capabilities.js';
import { deepLink, type DeepLink } from './core/index.js';
import type { Priority } from './host.js';
import { createHosts } from './hosts.js';
import { watchHolders } from './lapsed-holders.js';
import {
  heldBy,
  holderRefOf,
  leaseNotFound,
  leaseWithId,
  requireActive,
  toLease,
  VIEWING,
} from './leases.js';
import { createOpening, type Opening } from './opening.js';
import { openTunnel, type Tunnel } from './tunnel.js';

const MAX_REASON_LENGTH = 500;

type Action = Omit<LeaseActionReply, 'success'>;

interface Heartbeat {
  lease: Lease;
  holder: Pick<LeaseHolder, 'holderType' | 'holderRef' | 'windowId'> & {
    frontendVisibility: ViewerVisibility;
  };
}

/** Leases of engine instances to viewers, which speak Perfetto's own RPC. */
export interface Viewers extends Opening {
  list(actor: Actor): Promise<LeaseList>;
  /** Where Perfetto's own UI shows a spot of a trace, or all of it. That UI needs the file, and no lease. */
  linkTo(
    actor: Actor,
    traceId: string,
    spot: Spot | undefined,
    signal: AbortSignal,
  ): Promise<DeepLink & { filename: string }>;
  status(actor: Actor, leaseId: string, signal: AbortSignal): Promise<Buffer>;
  query(
    actor: Actor,
    leaseId: string,
    request: { args: Uint8Array; priority: Priority },
    signal: AbortSignal,
  ): Promise<Buffer>;
  /** The capability stands for the actor. `gone` aborts when the client has left. */
  connect(capability: string, leaseId: string, gone: AbortSignal): Promise<Tunnel>;
  heartbeat(
    actor: Actor,
    leaseId: string,
    holder: { windowId?: string; visibility?: ViewerVisibility },
  ): Promise<Heartbeat>;
  drain(actor: Actor, leaseId: string, reason?: string): Promise<Action>;
  restart(actor: Actor, leaseId: string, reason?: string): Promise<Action>;
  /** Removes the workspace's leases and returns their ids. In a team it refuses while one is in use. */
  cleanUp(actor: Actor): Promise<string[]>;
  /**
   * Ends the leases whose holders lose access, until the function that it returns is called. Only a process that
   * checks requests may: a worker need not be given the settings by which credentials are judged.
   */
  watchHolders(): () => Promise<void>;
  close(): Promise<void>;
}

export function createViewers(dependencies: {
  access: Access;
  config: Config;
  log: Logger;
  db: Database;
  queue: Queue;
  blobs: Blobs;
  analysis: Analysis;
  traces: Traces;
}): Viewers {
  const { access, config, log, db, analysis } = dependencies;
  const hosts = createHosts(dependencies, analysis.engine, config.engine.viewersPerTenant);
  const present = (row: LeaseRow): Lease => toLease(row, hosts.get(row.id));

  async function sender(actor: Actor, id: string, priority: Priority, signal: AbortSignal) {
    const host = hosts.of(
      actor,
      requireActive(await db.scoped(actor, (tx) => leaseWithId(tx, id).executeTakeFirst())),
    );
    return (stream: Uint8Array) => host.send(stream, priority, signal);
  }

  function report(actor: Actor, action: Action['action'], row: LeaseRow, given?: string): Action {
    const reason = given?.slice(0, MAX_REASON_LENGTH);
    log.info({ leaseId: row.id, tenantId: actor.tenantId, userId: actor.userId, reason }, `viewer ${action}`);
    return { action, reason, lease: present(row) };
  }

  return {
    ...createOpening(dependencies, hosts),

    async linkTo(actor, traceId, spot, signal) {
      const trace = await dependencies.traces.open(actor, traceId);
      const ui = config.perfettoUiUrl;
      const link = spot
        ? await analysis.engine.withTrace(trace, { signal }, (session) => deepLink(session, ui, spot))
        : { url: ui };
      return { ...link, filename: trace.filename };
    },

    async list(actor) {
      const items = (await db.scoped(actor, (tx) => liveLeases(tx).execute())).map(present);
      const countOf = (...states: Lease['state'][]): number =>
        items.filter(({ state }) => states.includes(state)).length;
      return {
        count: items.length,
        activeCount: items.length - countOf('draining', 'released'),
        crashCount: countOf('crashed'),
        holderCount: items.reduce((sum, { holderCount }) => sum + holderCount, 0),
        items,
      };
    },

    status: async (actor, id, signal) => relayStatus(await sender(actor, id, 'p0', signal)),

    query: async (actor, id, { args, priority }, signal) =>
      relayQuery(await sender(actor, id, priority, signal), args),

    async connect(capability, id, gone) {
      const scope = scopeOf(capability);
      const row = await db.scoped(scope, (tx) => leaseWithId(tx, id).executeTakeFirst());
      const pass = row && passBehind(row, capability);
      if (!pass || (await access.lapses.of(pass, VIEWING))) throw badCapability();
      gone.throwIfAborted();
      const lapse = new AbortController();
      gone.addEventListener(
        'abort',
        access.lapses.watch(pass, VIEWING, (reason) => lapse.abort(reason)),
      );
      return openTunnel(
        hosts.of(scope, requireActive(row)),
        { gone, lapsed: lapse.signal },
        config.http.bodyLimitBytes,
      );
    },

    async heartbeat(actor, id, { windowId, visibility = 'visible' }) {
      const holding = { actor, windowId, visibility };
      const row = await db.scoped(actor, async (tx) => {
        const earlier = liveHolders(requireActive(await leaseWithId(tx, id).forUpdate().executeTakeFirst()));
        const update = tx.updateTable('viewer_leases').set(heldBy(id, earlier, holding));
        return update.where('id', '=', id).returningAll().executeTakeFirstOrThrow();
      });
      return {
        lease: present(row),
        holder: {
          holderType: 'frontend_http_rpc',
          holderRef: holderRefOf(holding),
          windowId: windowId ?? null,
          frontendVisibility: visibility,
        },
      };
    },

    async drain(actor, id, reason) {
      const row = await db.scoped(actor, async (tx) => {
        await drainLeases(tx, 'id', asId(id));
        return leaseWithId(tx, id).executeTakeFirstOrThrow(leaseNotFound);
      });
      await hosts.review();
      return report(actor, 'drain', row, reason);
    },

    async restart(actor, id, reason) {
      const row = await db.scoped(actor, async (tx) => {
        const { generation } = requireActive(await leaseWithId(tx, id).forUpdate().executeTakeFirst());
        const update = tx.updateTable('viewer_leases').set({ generation: generation + 1 });
        return update.where('id', '=', id).returningAll().executeTakeFirstOrThrow();
      });
      await hosts.of(actor, row).ready();
      return report(actor, 'restart', row, reason);
    },

    async cleanUp(actor) {
      const rows = await db.scoped(actor, async (tx) => {
        const blockedLeases = actor.isLocal ? [] : await blockingLeases(tx);
        if (blockedLeases.length === 0) return tx.deleteFrom('viewer_leases').returning('id').execute();
        throw new CodedError(
          'trace_in_use',
          'Viewers are open in this workspace. Drain their leases, or wait for them.',
          { blockedLeases },
        );
      });
      await hosts.review();
      return rows.map(({ id }) => id);
    },

    watchHolders: () => watchHolders(dependencies, () => hosts.review()),

    close: () => hosts.close(),
  };
}
