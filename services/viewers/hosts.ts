import type { Engine } from '../analysis/engine/engine.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { Database, Scope } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { Queue } from '../platform/queue.js';
import { findTrace, storedFile, type LeaseRow } from '../traces/index.js';
import { Host } from './host.js';
import { leaseEnded, leaseNotFound, leaseWithId } from './leases.js';

/** Expiry announces itself to nobody, and a notification can be lost. */
const REVIEW_EVERY_MS = 2000;

type LeaseKey = Pick<LeaseRow, 'id' | 'trace_id' | 'generation'>;

interface Entry {
  scope: Scope;
  host: Host;
  /** Its row is written only once the trace has loaded. */
  isNew?: boolean;
}

/** The instances that this server holds, kept in step with the leases in the database. */
export interface Hosts {
  get(leaseId: string): Host | undefined;
  of(scope: Scope, lease: LeaseKey): Host;
  /** Loads the trace of a new lease, then lets `record` write its row. */
  create<T>(scope: Scope, lease: LeaseKey, signal: AbortSignal, record: () => Promise<T>): Promise<T>;
  /** Frees every instance whose lease has gone, been restarted, or finished draining. */
  review(): Promise<void>;
  close(): Promise<void>;
}

const restarted = (): CodedError =>
  new CodedError(
    'lease_restarted',
    'This lease was restarted, and has lost the tables made in it. Send the request again.',
  );

export function createHosts(
  { db, queue, blobs, log }: { db: Database; queue: Queue; blobs: Blobs; log: Logger },
  engine: Engine,
  maxPerTenant: number,
): Hosts {
  const entries = new Map<string, Entry>();
  let closedBy: Error | undefined;
  let reviewing = Promise.resolve();
  let nextReview: Promise<void> | undefined;

  function drop(id: string, host: Host, reason: Error): void {
    host.close(reason);
    if (entries.get(id)?.host === host) entries.delete(id);
  }

  function add({ tenantId, workspaceId }: Scope, lease: LeaseKey): Entry {
    if (closedBy) throw closedBy;
    if ([...entries.values()].filter(({ scope }) => scope.tenantId === tenantId).length >= maxPerTenant) {
      throw new CodedError(
        'too_many_viewers',
        `This tenant may have ${maxPerTenant} viewers open. Close one, or raise SMARTPERFETTO_VIEWERS_PER_TENANT.`,
        { retryable: true },
      );
    }
    const scope = { tenantId, workspaceId };
    const load = async (signal: AbortSignal) => {
      const row = await db.scoped(scope, (tx) => findTrace(tx, lease.trace_id));
      return engine.dedicate(storedFile(blobs, row), signal);
    };
    const entry: Entry = { scope, host: new Host(lease.generation, load, () => void review()) };
    entries.set(lease.id, entry);
    return entry;
  }

  async function reviewOne(id: string, { scope, host }: Entry): Promise<void> {
    const row = await db.scoped(scope, (tx) => leaseWithId(tx, id).executeTakeFirst());
    if (!row) return drop(id, host, leaseNotFound());
    if (row.state === 'active')
      return row.generation > host.generation ? drop(id, host, restarted()) : undefined;
    host.isDraining = true;
    if (host.isBusy) return;
    drop(id, host, leaseEnded('released'));
    await db.scoped(scope, (tx) =>
      tx.updateTable('viewer_leases').set({ state: 'released' }).where('id', '=', id).execute(),
    );
  }

  /** However many ask while one review runs, one more follows it. */
  function review(): Promise<void> {
    return (nextReview ??= reviewing =
      reviewing
        .then(async () => {
          nextReview = undefined;
          for (const [id, entry] of entries) if (!entry.isNew) await reviewOne(id, entry);
        })
        .catch((err: unknown) => log.warn({ err }, 'viewer leases could not be reviewed')));
  }

  const timer = setInterval(() => void review(), REVIEW_EVERY_MS).unref();
  const unsubscribe = queue.subscribe('viewers', () => void review());

  return {
    review,
    get: (id) => entries.get(id)?.host,

    of(scope, lease) {
      const host = entries.get(lease.id)?.host;
      if (host && host.generation >= lease.generation) return host;
      if (host) drop(lease.id, host, restarted());
      return add(scope, lease).host;
    },

    async create(scope, lease, signal, record) {
      signal.throwIfAborted();
      const entry = add(scope, lease);
      entry.isNew = true;
      const abandon = (): void => entry.host.close(signal.reason as Error);
      signal.addEventListener('abort', abandon);
      try {
        await entry.host.ready().finally(() => signal.removeEventListener('abort', abandon));
        const recorded = await record();
        entry.isNew = false;
        return recorded;
      } catch (error) {
        drop(lease.id, entry.host, error as Error);
        throw error;
      }
    },

    async close() {
      clearInterval(timer);
      unsubscribe();
      closedBy = new CodedError('shutting_down', 'The server is shutting down. Connect again shortly.');
      for (const [id, { host }] of entries) drop(id, host, closedBy);
      await reviewing;
    },
  };
}
