import { pipeline, Transform, type Readable } from 'node:stream';
import { sql, type RawBuilder } from 'kysely';
import type { ReplayPreview } from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../access/index.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { ByteRange } from '../platform/blobs/store.js';
import { asId, type Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import { once } from '../platform/once.js';
import { createHold, type Hold } from './holds.js';
import { inflated } from './zip-entries.js';

/** A reader that has stalled must not keep the next preview waiting for good. */
const MAX_READ_MS = 3_600_000;

export interface FrozenFile {
  sizeBytes: number;
  sha256: string;
  /** The preview's ZIP stays until the stream has its last byte, or closes. */
  read(range?: ByteRange): Promise<Readable>;
}

export interface Readers {
  get(actor: Actor, id: string): Promise<ReplayPreview>;
  archive(actor: Actor, id: string, confirmedInventory?: string): Promise<FrozenFile>;
  file(actor: Actor, id: string, path: string): Promise<FrozenFile>;
}

/** A preview may be of a private run, so it is its maker's alone. */
export const isLive = ({ userId }: Actor): RawBuilder<boolean> =>
  sql`user_id = ${userId} AND expires_at > now()`;

const gone = (): CodedError =>
  new CodedError(
    'replay_preview_gone',
    'You have no such preview. It may have expired or been discarded: prepare another.',
  );

const lengthOf = (sizeBytes: number, range?: ByteRange): number =>
  range ? range.end - range.start + 1 : sizeBytes;

/** A client that has the last byte may ask for its next preview at once, before the source has closed. */
function releasing(content: Readable, length: number, release: () => Promise<void>): Readable {
  let left = length;
  const gate = new Transform({
    transform(chunk: Buffer, _encoding, pass) {
      left -= chunk.length;
      if (left > 0) pass(null, chunk);
      else void release().then(() => pass(null, chunk));
    },
  });
  const limit = setTimeout(() => gate.destroy(), MAX_READ_MS).unref();
  return pipeline(content, gate, () => {
    clearTimeout(limit);
    void release();
  });
}

export function createReaders(
  dependencies: { db: Database; blobs: Blobs; log: Logger },
  letGo: (hold: Hold) => Promise<void>,
): Readers {
  const { db, blobs } = dependencies;

  async function find(actor: Actor, id: string) {
    const { body, entries } =
      (await db.scoped(actor, (tx) =>
        tx
          .selectFrom('replay_previews')
          .select(['body', 'entries'])
          .where('id', '=', asId(id))
          .where(isLive(actor))
          .executeTakeFirst(),
      )) ?? {};
    if (!body || !entries) throw gone();
    return { preview: body, entries };
  }

  async function held(
    actor: Actor,
    id: string,
    length: number,
    open: () => Promise<Readable>,
  ): Promise<Readable> {
    const hold = createHold(dependencies, actor, id);
    const row = await db.scoped(actor, (tx) =>
      tx
        .updateTable('replay_previews')
        .set({ holds: hold.added() })
        .where('id', '=', id)
        .where(isLive(actor))
        .returning('id')
        .executeTakeFirst(),
    );
    if (!row) throw gone();
    hold.keep();
    try {
      return releasing(
        await open(),
        length,
        once(() => letGo(hold)),
      );
    } catch (error) {
      await letGo(hold);
      throw error;
    }
  }

  return {
    get: async (actor, id) => (await find(actor, id)).preview,

    async archive(actor, id, confirmedInventory) {
      const { inventory_sha256, zip_sha256: sha256, zip_bytes: sizeBytes } = (await find(actor, id)).preview;
      if (confirmedInventory !== inventory_sha256) {
        throw new CodedError(
          'replay_inventory_unconfirmed',
          'Review the preview, then send its inventory_sha256 as the query parameter "inventory".',
        );
      }
      const key = { tenantId: actor.tenantId, sha256 };
      return {
        sha256,
        sizeBytes,
        read: (range) => held(actor, id, lengthOf(sizeBytes, range), () => blobs.read(key, range)),
      };
    },

    async file(actor, id, path) {
      const { preview, entries } = await find(actor, id);
      const entry = entries.find((candidate) => candidate.path === path);
      if (!entry)
        throw new CodedError('replay_file_not_found', "The preview's inventory lists no such file.");
      const { sha256, bytes: sizeBytes, start, end } = entry;
      const deflated = () =>
        blobs.read({ tenantId: actor.tenantId, sha256: preview.zip_sha256 }, { start, end });
      return {
        sha256,
        sizeBytes,
        read: (range) =>
          held(actor, id, lengthOf(sizeBytes, range), async () => inflated(await deflated(), range)),
      };
    },
  };
}
