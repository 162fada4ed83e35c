import { sql } from 'kysely';
import type { ReplayPreview, ReplaySelection } from '../../schemas/generated/replay/replay.js';
import type { Actor } from '../access/index.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import type { StagedBlob } from '../platform/blobs/staging.js';
import { CodedError } from '../platform/errors.js';
import { freezeRun } from './core/freeze.js';
import { withSnapshot } from './snapshot.js';
import type { SourceDependencies } from './readable-runs.js';
import { locateFiles } from './zip-entries.js';

export const interrupted = (why: string): CodedError =>
  new CodedError('replay_interrupted', `The preview was not prepared: ${why}`);

/** Fills in a claimed row: its ZIP, its description, and its expiry, which starts now. */
export async function fillPreview(
  dependencies: SourceDependencies & { blobs: Blobs },
  actor: Actor,
  id: string,
  selection: ReplaySelection,
  signal: AbortSignal,
): Promise<ReplayPreview> {
  const { blobs } = dependencies;
  let staged: StagedBlob | undefined;
  try {
    const { stored, inventory, inventoryFile, ...quotations } = await withSnapshot(
      dependencies,
      actor,
      selection.run_id,
      signal,
      (snapshot) => freezeRun(snapshot, selection, async (zip) => (staged = await blobs.stage(zip))),
    );
    const entries = await locateFiles(stored.path, [...inventory.files, inventoryFile]);
    return await blobs.keep(actor, [stored], async (tx) => {
      signal.throwIfAborted();
      // The database's clock, since every replica judges the expiry by it.
      const row = await tx
        .updateTable('replay_previews')
        .set({
          expires_at: sql`now() + interval '10 minutes'`,
          sha256: stored.sha256,
          entries: JSON.stringify(entries),
        })
        .where('id', '=', id)
        .returning('expires_at')
        .executeTakeFirst();
      if (!row?.expires_at) throw interrupted('it was given up for lost meanwhile. Try again.');
      const preview: ReplayPreview = {
        schema_version: 'agentprovenance.replay_preview/v1',
        id,
        expires_at: row.expires_at.toISOString(),
        inventory,
        inventory_sha256: inventoryFile.sha256,
        zip_bytes: stored.sizeBytes,
        zip_sha256: stored.sha256,
        ...quotations,
      };
      await tx
        .updateTable('replay_previews')
        .set({ body: JSON.stringify(preview) })
        .where('id', '=', id)
        .execute();
      return preview;
    });
  } finally {
    await staged?.discard();
  }
}
