import { setImmediate } from 'node:timers/promises';
import type { Actor } from '../access/index.js';
import { keyOf, toCatalogFile, type Catalog, type CatalogFile } from '../analysis/skills/catalog.js';
import { MAX_LIBRARY_BYTES, toSourceFile } from '../analysis/skills/packs/pack.js';
import type { Database, Scope, Tx } from '../platform/db/database.js';
import { CodedError, hasCode } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import { admitBytes } from '../quotas/index.js';
import { filesInUse, lockLibrary, namesInUse, usage, type FileName, type StoredFile } from './queries.js';

const MAX_CACHED = { workspaces: 256, bytes: 2 * MAX_LIBRARY_BYTES };
const MAX_STORED = { files: 2000, bytes: MAX_LIBRARY_BYTES, docFiles: 5000, docBytes: 256 << 20 };

/** What one workspace can run. */
export interface Library {
  catalog: Catalog;
  /** The catalog as it would be without a pack, which is what its next version has to fit into. */
  without(packId: string | undefined): Catalog;
}

export interface Libraries {
  read(scope: Scope): Promise<Library>;
  /** Changes take turns, so each is checked against the library that it will join. */
  change<T>(scope: Scope, work: (tx: Tx, library: Library) => Promise<T>): Promise<T>;
  forget(scope: Scope): void;
  forgetTenant(this: void, tenantId?: string): void;
}

interface Loaded extends Library {
  /** By `nameOf`. A file that cannot be used is there with no value. */
  files: Map<string, CatalogFile | undefined>;
  bytes: number;
}

const nameOf = ({ pack_id, path, sha256 }: FileName): string => `${pack_id}/${path}@${sha256}`;
const keyOfScope = ({ tenantId, workspaceId }: Scope): string => `${tenantId}/${workspaceId}`;

/** Call after a write that adds something. A refusal rolls it back. */
export async function checkRoom(tx: Tx, actor: Actor, addedBytes: number): Promise<void> {
  await admitBytes(tx, actor, addedBytes);
  const stored = await usage(tx);
  const total = (docs: boolean, field: 'files' | 'bytes'): number =>
    stored.filter(({ kind }) => (kind === 'doc') === docs).reduce((sum, row) => sum + row[field], 0);
  const limits = [
    [false, MAX_STORED.files, MAX_STORED.bytes, 'Skills and fragments'],
    [true, MAX_STORED.docFiles, MAX_STORED.docBytes, 'docs in its packs'],
  ] as const;
  for (const [docs, files, bytes, what] of limits) {
    if (total(docs, 'files') <= files && total(docs, 'bytes') <= bytes) continue;
    const limit = `${files} ${what}, of ${bytes >> 20} MiB in all`;
    throw new CodedError('skill_library_full', `A workspace may have ${limit}. Delete some first.`);
  }
}

/**
 * Every read asks the database for the names and hashes of the workspace's files, so a change on any replica
 * counts at once. Only a file that is new is parsed.
 */
export function createLibraries(db: Database, common: Catalog, log: Logger): Libraries {
  /** Least recently used first. */
  const cache = new Map<string, Loaded>();

  function remember(key: string, loaded: Loaded): Loaded {
    cache.delete(key);
    cache.set(key, loaded);
    let bytes = [...cache.values()].reduce((sum, entry) => sum + entry.bytes, 0);
    for (const [oldKey, old] of cache) {
      if (cache.size <= MAX_CACHED.workspaces && bytes <= MAX_CACHED.bytes) break;
      cache.delete(oldKey);
      bytes -= old.bytes;
    }
    return loaded;
  }

  /** A later release may refuse a file, or bring a Skill of its name. That must not cost the workspace the rest. */
  async function parse({ pack_id, path, content }: StoredFile): Promise<CatalogFile | undefined> {
    await setImmediate();
    try {
      const file = toCatalogFile(toSourceFile(path, content, pack_id || undefined));
      if (!common.has(keyOf(file))) return file;
      log.warn({ pack: pack_id, path }, 'a stored Skill or fragment is hidden by a built-in one');
    } catch (err) {
      if (!hasCode(err, 'invalid_skill')) throw err;
      log.warn({ err, pack: pack_id, path }, 'a stored Skill cannot be read');
    }
    return undefined;
  }

  async function load(
    scope: Scope,
    query: <T>(work: (tx: Tx) => Promise<T>) => Promise<T>,
  ): Promise<Library> {
    const names = (await query(namesInUse)).map(nameOf);
    if (names.length === 0) return { catalog: common, without: () => common };
    const key = keyOfScope(scope);
    const known = cache.get(key);
    if (known?.files.size === names.length && names.every((name) => known.files.has(name)))
      return remember(key, known);

    const rows = await query(filesInUse);
    const files: Loaded['files'] = new Map();
    for (const row of rows) files.set(nameOf(row), known?.files.get(nameOf(row)) ?? (await parse(row)));
    const usable = [...files.values()].filter((file) => file !== undefined);
    return remember(key, {
      files,
      bytes: rows.reduce((sum, { content }) => sum + content.length, 0),
      catalog: common.with(usable),
      without: (packId) => common.with(usable.filter((file) => !packId || file.packId !== packId)),
    });
  }

  const read: Libraries['read'] = (scope) => load(scope, (work) => db.scoped(scope, work));

  return {
    read,
    forget: (scope) => void cache.delete(keyOfScope(scope)),
    forgetTenant(tenantId) {
      for (const key of cache.keys()) if (key.startsWith(`${tenantId}/`)) cache.delete(key);
    },
    async change(scope, work) {
      // So that the parsing is done before the transaction begins.
      await read(scope);
      return db.scoped(scope, async (tx) => {
        await lockLibrary(tx);
        return work(tx, await load(scope, (query) => query(tx)));
      });
    },
  };
}
