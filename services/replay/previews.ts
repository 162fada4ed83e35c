import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { sql } from 'kysely';
import type { ReplayPreview, ReplayRequest } from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../access/index.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { Config } from '../platform/config.js';
import { asId } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import type { Logger } from '../platform/logger.js';
import { selectionOf } from './core/selection.js';
import { createHold, type Hold } from './holds.js';
import { fillPreview, interrupted } from './preparation.js';
import { isFinishedWith, removePreviews } from './privileged.js';
import { createReaders, isLive, type Readers } from './readers.js';
import type { SourceDependencies } from './readable-runs.js';

const SWEEP_MS = 60_000;

export type PreviewDependencies = SourceDependencies & { config: Config; blobs: Blobs; log: Logger };

/** Who may have only one preview at a time. */
export type Slot = 'server' | 'user';

export interface Previews extends Readers {
  requireEnabled(): void;
  prepare(actor: Actor, slot: Slot, request: ReplayRequest, abandoned: AbortSignal): Promise<ReplayPreview>;
  /** The one that is ready in the actor's own slot. */
  current(actor: Actor): Promise<ReplayPreview | undefined>;
  discard(actor: Actor, id: string): Promise<void>;
  close(): Promise<void>;
}

const userSlot = ({ tenantId, userId }: Actor): string => fingerprint([tenantId, userId]);

function track<T>(pending: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  pending.add(work);
  return work.finally(() => pending.delete(work));
}

export async function startPreviews(dependencies: PreviewDependencies): Promise<Previews> {
  const { db, config, log } = dependencies;
  const serverSlot = fingerprint([hostname(), config.dataDir, config.http.port]);
  const preparing = new Set<AbortController>();
  const preparations = new Set<Promise<unknown>>();
  const tidying = new Set<Promise<unknown>>();

  const warn = (err: unknown): void => log.warn({ err }, 'could not remove replay previews');
  const sweep = (): Promise<void> => track(tidying, removePreviews(dependencies, isFinishedWith).catch(warn));
  /** A download does not wait for the sweep, which a slow bucket can hold up. */
  const endReading = (hold: Hold): Promise<void> => {
    const released = hold.release();
    void track(tidying, released.then(sweep));
    return released;
  };
  // On PostgreSQL other replicas go on serving a team's previews.
  const removeOwn = (): Promise<void> =>
    removePreviews(
      dependencies,
      config.databaseUrl ? sql`slot = ${serverSlot} OR (${isFinishedWith})` : sql`true`,
    );

  async function claim(actor: Actor, slot: string, id: string, hold: Hold): Promise<void> {
    // A download that has just ended here may still be letting go.
    await Promise.allSettled(tidying);
    await sweep();
    await db.scoped(actor, async (tx) => {
      const claimed = await tx
        .insertInto('replay_previews')
        .values({ id, user_id: actor.userId, slot, holds: hold.added(sql`'{}'::jsonb`) })
        .onConflict((conflict) => conflict.column('slot').doNothing())
        .returning('id')
        .executeTakeFirst();
      if (claimed) return;
      const own = await tx
        .selectFrom('replay_previews')
        .select('id')
        .where('slot', '=', slot)
        .where(isLive(actor))
        .executeTakeFirst();
      const advice = own
        ? `Discard the preview ${own.id}, or wait for it to expire.`
        : 'Try again when it is done.';
      throw new CodedError(
        'replay_preview_active',
        `Another preview is being prepared, is ready or is still being read. ${advice}`,
        {
          previewId: own?.id,
        },
      );
    });
    hold.keep();
  }

  async function prepare(
    actor: Actor,
    slot: Slot,
    request: ReplayRequest,
    abandoned: AbortSignal,
  ): Promise<ReplayPreview> {
    const selection = selectionOf(request);
    const id = randomBytes(24).toString('hex');
    const hold = createHold(dependencies, actor, id);
    const stop = new AbortController();
    const { timeoutMs } = config.replay;
    const overdue = interrupted(
      `it took over ${timeoutMs} ms. Export one session, or raise SMARTPERFETTO_REPLAY_TIMEOUT_MS.`,
    );
    const deadline = setTimeout(() => stop.abort(overdue), timeoutMs);
    const hangUp = (): void => stop.abort(interrupted('the caller hung up.'));
    if (abandoned.aborted) hangUp();
    abandoned.addEventListener('abort', hangUp);
    preparing.add(stop);
    try {
      await claim(actor, slot === 'server' ? serverSlot : userSlot(actor), id, hold);
      return await fillPreview(dependencies, actor, id, selection, stop.signal)
        .catch((error: unknown) =>
          Promise.reject((stop.signal.aborted ? stop.signal.reason : error) as Error),
        )
        .finally(() => track(tidying, hold.release().then(sweep)));
    } finally {
      clearTimeout(deadline);
      preparing.delete(stop);
    }
  }

  await removeOwn();
  const sweeper = setInterval(() => void sweep(), SWEEP_MS).unref();

  return {
    ...createReaders(dependencies, endReading),
    prepare: (...args) => track(preparations, prepare(...args)),

    requireEnabled() {
      if (config.replay.isEnabled) return;
      throw new CodedError(
        'replay_export_disabled',
        'Replay export is turned off by SMARTPERFETTO_REPLAY_EXPORT.',
      );
    },

    async current(actor) {
      const row = await db.scoped(actor, (tx) =>
        tx
          .selectFrom('replay_previews')
          .select('body')
          .where('slot', '=', userSlot(actor))
          .where(isLive(actor))
          .executeTakeFirst(),
      );
      return row?.body ?? undefined;
    },

    async discard(actor, id) {
      await db.scoped(actor, (tx) =>
        tx
          .updateTable('replay_previews')
          .set({ expires_at: new Date(0) })
          .where('id', '=', asId(id))
          .where(isLive(actor))
          .execute(),
      );
      await sweep();
    },

    async close() {
      clearInterval(sweeper);
      for (const stop of preparing) stop.abort(interrupted('the server is shutting down. Try again.'));
      await Promise.allSettled([...preparations, ...tidying]);
      await removeOwn().catch(warn);
    },
  };
}
