import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheLookUps } from '../counters.js';
import { lockFolder } from '../db/folder-lock.js';
import { hasCode } from '../errors.js';
import type { StagedBlob } from './staging.js';

interface Copy {
  /** Zero until it has arrived. */
  bytes: number;
  users: number;
  arrival?: Promise<void>;
  isUnwanted?: boolean;
}

/** Local copies within a budget. The least recently used goes first, and none goes while it is in use. */
export interface FileCache {
  readonly bytes: number;
  path(name: string): string;
  /** Moves a file in, unless it is there or on its way. */
  adopt(name: string, staged: StagedBlob): void;
  /** Runs `work` with the copy in place. Those who want it at once share one `fetch`. */
  use<T>(name: string, fetch: () => Promise<StagedBlob>, work: () => Promise<T>): Promise<T>;
  forget(namePrefix: string): void;
  close(): Promise<void>;
}

/** Processes may share a data folder, so each takes the first cache folder that is free. */
async function claimFolder(dataDir: string): Promise<{ folder: string; unlock: () => void }> {
  for (let slot = 0; ; slot++) {
    const folder = join(dataDir, 'cache', String(slot));
    await mkdir(folder, { recursive: true, mode: 0o700 });
    try {
      return { folder: join(folder, 'files'), unlock: lockFolder(folder) };
    } catch (error) {
      if (!hasCode(error, 'data_folder_locked')) throw error;
    }
  }
}

export async function openFileCache(dataDir: string, maxBytes: number): Promise<FileCache> {
  const { folder, unlock } = await claimFolder(dataDir);
  // What an earlier process left may since have been deleted, or purged.
  await rm(folder, { recursive: true, force: true });
  /** The least recently used first. Files move synchronously, so this never disagrees with the folder. */
  const copies = new Map<string, Copy>();
  let bytes = 0;
  const path = (name: string): string => join(folder, name.replaceAll('/', '-'));

  function drop(name: string, copy: Copy): void {
    if (copy.users > 0) return;
    copies.delete(name);
    bytes -= copy.bytes;
    rmSync(path(name), { force: true });
  }

  function trim(): void {
    for (const [name, copy] of copies) {
      if (bytes <= maxBytes) return;
      drop(name, copy);
    }
  }

  function moveIn(name: string, copy: Copy, staged: StagedBlob): void {
    mkdirSync(folder, { recursive: true });
    renameSync(staged.path, path(name));
    copies.set(name, copy);
    bytes += copy.bytes = staged.sizeBytes;
    trim();
  }

  async function fetchInto(name: string, copy: Copy, fetch: () => Promise<StagedBlob>): Promise<void> {
    const staged = await fetch();
    try {
      moveIn(name, copy, staged);
    } finally {
      await staged.discard();
    }
  }

  return {
    path,
    get bytes() {
      return bytes;
    },

    adopt(name, staged) {
      if (!copies.has(name)) moveIn(name, { bytes: 0, users: 0, arrival: Promise.resolve() }, staged);
    },

    async use(name, fetch, work) {
      const copy = copies.get(name) ?? { bytes: 0, users: 0 };
      cacheLookUps.inc({ cache: 'files', outcome: copies.delete(name) ? 'hit' : 'miss' });
      copies.set(name, copy);
      copy.users++;
      try {
        await (copy.arrival ??= fetchInto(name, copy, fetch));
        return await work();
      } finally {
        copy.users--;
        if (copy.isUnwanted || copy.bytes === 0) drop(name, copy);
        trim();
      }
    },

    forget(namePrefix) {
      for (const [name, copy] of copies) {
        if (!name.startsWith(namePrefix)) continue;
        copy.isUnwanted = true;
        drop(name, copy);
      }
    },

    close: () => rm(folder, { recursive: true, force: true }).finally(unlock),
  };
}
