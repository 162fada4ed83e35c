import { existsSync } from 'node:fs';
import { access, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { flushFile, flushFolder, flushUpTo } from '../disk.js';
import { folderOf, hashIn, nameOf, type BlobKey, type Store } from './store.js';

async function removeDurably(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true });
  await flushFolder(dirname(path)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
}

export function diskStore(dataDir: string): Store {
  const path = (key: BlobKey): string => join(dataDir, nameOf(key));

  return {
    path,
    withFile: (_key, work) => work(),

    async prepare(tenantId, staged) {
      if (!existsSync(path({ tenantId, sha256: staged.sha256 }))) await flushFile(staged.path);
    },

    async put(tenantId, staged) {
      const target = path({ tenantId, sha256: staged.sha256 });
      if (!existsSync(target)) {
        await mkdir(dirname(target), { recursive: true });
        await flushFile(staged.path);
        await rename(staged.path, target);
      }
      // Also if it was there: whoever put it there may have been killed before this.
      await flushUpTo(dataDir, dirname(target));
    },

    read: async (key, range) => (await open(path(key))).createReadStream(range),

    async *list(tenantId) {
      const folder = join(dataDir, folderOf(tenantId));
      for (const name of existsSync(folder) ? await readdir(folder, { recursive: true }) : []) {
        const sha256 = hashIn(name);
        const file = sha256 && (await stat(join(folder, name)).catch(() => undefined));
        if (file) yield { sha256, modifiedAt: file.mtime };
      }
    },

    remove: (key) => removeDurably(path(key)),

    async removeTenant(tenantId) {
      await removeDurably(join(dataDir, folderOf(tenantId)));
      return folderOf(tenantId);
    },

    assertReachable: () => access(dataDir),
    close: () => Promise.resolve(),
  };
}
