import { sql } from 'kysely';
import type { PackAsset, SkillPack } from '../../schemas/generated/skill-library/packs.js';
import { asId, type Tx } from '../platform/db/database.js';
import { sha256 } from '../platform/hash.js';

/** The pack id of a custom Skill. */
export const NO_PACK = '';

export interface FileName {
  pack_id: string;
  path: string;
  sha256: string;
}

export type StoredFile = FileName & { content: Uint8Array };

const NAME = ['pack_id', 'path', 'sha256'] as const;

const skillsAndFragments = (tx: Tx) =>
  tx.selectFrom('skill_files').select(NAME).where('kind', '<>', 'doc').orderBy('pack_id').orderBy('path');

const inUse = (tx: Tx) =>
  skillsAndFragments(tx).where(
    'pack_id',
    'not in',
    tx.selectFrom('skill_packs').select('id').where('enabled', '=', false),
  );

export const namesInUse = (tx: Tx): Promise<FileName[]> => inUse(tx).execute();

export const filesInUse = (tx: Tx): Promise<StoredFile[]> => inUse(tx).select('content').execute();

export const filesOfPack = (tx: Tx, packId: string): Promise<StoredFile[]> =>
  skillsAndFragments(tx).select('content').where('pack_id', '=', packId).execute();

/** What the workspace has stored, in enabled packs or not. */
export const usage = (tx: Tx): Promise<{ kind: PackAsset['kind']; files: number; bytes: number }[]> =>
  tx
    .selectFrom('skill_files')
    .select(['kind', sql<number>`count(*)`.as('files'), sql<number>`sum(length(content))`.as('bytes')])
    .groupBy('kind')
    .execute();

/** Makes changes to one workspace's Skills take turns, across replicas, until the transaction ends. */
export async function lockLibrary(tx: Tx): Promise<void> {
  const key = sql`'skills/' || current_tenant() || '/' || current_workspace()`;
  await sql`SELECT pg_advisory_xact_lock(hashtextextended(${key}, 0))`.execute(tx);
}

export async function insertFile(
  tx: Tx,
  packId: string,
  { path, kind, content }: Pick<PackAsset, 'path' | 'kind'> & { content: Uint8Array },
): Promise<void> {
  const row = { pack_id: packId, path, kind, content, sha256: sha256(content) };
  await tx.insertInto('skill_files').values(row).execute();
}

/** One file, or all of a pack's. Returns whether there was any. */
export async function deleteFiles(tx: Tx, packId: string, path?: string): Promise<boolean> {
  const all = tx.deleteFrom('skill_files').where('pack_id', '=', packId).returning('path');
  return (await (path === undefined ? all : all.where('path', '=', path)).execute()).length > 0;
}

export const hasFiles = async (tx: Tx, packId: string): Promise<boolean> =>
  (await tx.selectFrom('skill_files').select('path').where('pack_id', '=', packId).limit(1).execute())
    .length > 0;

export const listPacks = async (tx: Tx): Promise<SkillPack[]> =>
  (await tx.selectFrom('skill_packs').select('body').orderBy('id').execute()).map(({ body }) => body);

export const findPack = async (tx: Tx, id: string): Promise<SkillPack | undefined> =>
  (await tx.selectFrom('skill_packs').select('body').where('id', '=', asId(id)).executeTakeFirst())?.body;

export async function savePack(tx: Tx, pack: SkillPack): Promise<SkillPack> {
  const fields = { enabled: pack.enabled, body: JSON.stringify(pack) };
  await tx
    .insertInto('skill_packs')
    .values({ id: pack.id, ...fields })
    .onConflict((row) => row.columns(['tenant_id', 'workspace_id', 'id']).doUpdateSet(fields))
    .execute();
  return pack;
}
