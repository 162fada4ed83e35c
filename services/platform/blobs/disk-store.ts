import { existsSync } from 'node:fs';
import { access, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { folderOf, hashIn, nameOf, type BlobKey, type Store } from './store.js';

async function flush(path: string, mode: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

export function diskStore(dataDir: string): Store {
  const path = (key: BlobKey): string => join(dataDir, nameOf(key));

  return {
    path,
    withFile: (_key, work) => work(),

    async prepare(tenantId, staged) {
      if (!existsSync(path({ tenantId, sha256: staged.sha256 }))) await flush(staged.path, 'r+');
    },

    async put(tenantId, staged) {
      const target = path({ tenantId, sha256: staged.sha256 });
      if (existsSync(target)) return;
      await mkdir(dirname(target), { recursive: true });
      await flush(staged.path, 'r+');
      await rename(staged.path, target);
      if (process.platform !== 'win32') await flush(dirname(target), 'r');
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

    remove: (key) => rm(path(key), { force: true }),

    async removeTenant(tenantId) {
      await rm(join(dataDir, folderOf(tenantId)), { recursive: true, force: true });
      return folderOf(tenantId);
    },

    assertReachable: () => access(dataDir),
    close: () => Promise.resolve(),
  };
}
