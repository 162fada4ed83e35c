import type { PackPreview, SkillPack } from '../../schemas/generated/skill-library/packs.js';
import type { Actor } from '../access/index.js';
import type { Catalog } from '../analysis/skills/catalog.js';
import { previewPack, toSourceFile } from '../analysis/skills/packs/pack.js';
import { checkAddition, parseFiles } from '../analysis/skills/vet.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { checkRoom, type Libraries } from './libraries.js';
import { deleteFiles, filesOfPack, findPack, hasFiles, insertFile, listPacks, savePack } from './queries.js';
import { readSource } from './sources.js';

export interface SkillPacks {
  list(actor: Actor): Promise<SkillPack[]>;
  preview(actor: Actor, sourcePath: string): Promise<PackPreview>;
  /** Installs a pack, enabled, in the place of any other version of it. */
  install(actor: Actor, sourcePath: string): Promise<SkillPack>;
  setEnabled(actor: Actor, packId: string, enabled: boolean): Promise<SkillPack>;
  /** Removes its content. The record stays, disabled. */
  remove(actor: Actor, packId: string): Promise<SkillPack>;
}

async function getPack(tx: Tx, id: string): Promise<SkillPack> {
  const pack = await findPack(tx, id);
  if (pack) return pack;
  throw new CodedError('skill_pack_not_found', 'This workspace has no such Skill pack. Install it first.');
}

function switched(pack: SkillPack, enabled: boolean): SkillPack {
  const now = Date.now();
  const disabledAt = enabled ? undefined : (pack.metadata.disabledAt ?? now);
  return { ...pack, enabled, updatedAt: now, metadata: { ...pack.metadata, disabledAt } };
}

function toRecord(preview: PackPreview, { userId }: Actor): SkillPack {
  const { sourcePath, manifest, manifestHash, contentHash, skillIds, fragmentKeys, docPaths } = preview;
  if (!preview.success || !manifest || !manifestHash || !contentHash) {
    const message = `The pack was not installed. ${preview.errors[0]?.message}`;
    throw new CodedError('skill_pack_validation_failed', message, { preview });
  }
  const { packId, version, name, publisher } = manifest;
  const now = Date.now();
  return {
    id: packId,
    scope: 'workspace',
    version,
    enabled: true,
    sourcePath,
    createdAt: now,
    updatedAt: now,
    metadata: {
      schemaVersion: 1,
      packId,
      name,
      publisher,
      manifestHash,
      contentHash,
      trustState: 'approved',
      approvedBy: userId,
      approvedAt: now,
      skillIds,
      fragmentKeys,
      docPaths,
    },
  };
}

/** While a pack was disabled, something else may have taken one of its names. */
async function checkItStillFits(tx: Tx, packId: string, catalog: Catalog): Promise<void> {
  if (!(await hasFiles(tx, packId)))
    throw new CodedError('skill_pack_removed', `The content of ${packId} was deleted. Install it again.`);
  const stored = await filesOfPack(tx, packId);
  const parsed = await parseFiles(stored.map(({ path, content }) => toSourceFile(path, content, packId)));
  const details = [...parsed.errors, ...checkAddition(parsed.files, catalog).errors];
  if (details[0])
    throw new CodedError('skill_pack_conflict', `The pack stays disabled. ${details[0].message}`, {
      details,
    });
}

export function createSkillPacks(db: Database, libraries: Libraries, roots: string[]): SkillPacks {
  return {
    list: (actor) => db.scoped(actor, listPacks),

    async preview(actor, sourcePath) {
      const pack = await readSource(actor, sourcePath, roots);
      return previewPack(sourcePath, pack, (await libraries.read(actor)).without(pack.manifest?.packId));
    },

    async install(actor, sourcePath) {
      const pack = await readSource(actor, sourcePath, roots);
      return libraries.change(actor, async (tx, library) => {
        const record = toRecord(previewPack(sourcePath, pack, library.without(pack.manifest?.packId)), actor);
        const earlier = await findPack(tx, record.id);
        if (
          earlier?.version === record.version &&
          earlier.metadata.contentHash !== record.metadata.contentHash
        ) {
          throw new CodedError(
            'installed_pack_content_hash_mismatch',
            `${record.id} ${record.version} was installed with other content. Give this one a new version.`,
          );
        }
        await deleteFiles(tx, record.id);
        for (const asset of pack.assets) await insertFile(tx, record.id, asset);
        await checkRoom(
          tx,
          actor,
          pack.assets.reduce((bytes, { content }) => bytes + content.length, 0),
        );
        return savePack(tx, { ...record, createdAt: earlier?.createdAt ?? record.createdAt });
      });
    },

    setEnabled: (actor, packId, enabled) =>
      libraries.change(actor, async (tx, { catalog }) => {
        const pack = await getPack(tx, packId);
        if (enabled && !pack.enabled) await checkItStillFits(tx, packId, catalog);
        return savePack(tx, switched(pack, enabled));
      }),

    remove: (actor, packId) =>
      libraries.change(actor, async (tx) => {
        const pack = await getPack(tx, packId);
        await deleteFiles(tx, packId);
        return savePack(tx, switched(pack, false));
      }),
  };
}
