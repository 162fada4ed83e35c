import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CodedError } from '../errors.js';

// Pinned in package.json: 1.6.0 crashes Node 20 on load.
const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as {
  tryLock: (fd: number) => boolean;
};

/** Takes an operating-system lock, which ends with the process however that ends. Returns the release. */
export function lockFolder(folder: string): () => void {
  const descriptor = openSync(join(folder, 'lock'), 'a+');
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new CodedError(
    'data_folder_locked',
    `Another Tracehound process is using ${folder}. Stop it, or give this one its own SMARTPERFETTO_BACKEND_DATA_DIR.`,
  );
}
