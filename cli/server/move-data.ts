import { loadConfig } from '../../services/platform/config.js';
import { createLogger } from '../../services/platform/logger.js';
import { moveData } from '../../services/platform/move/move.js';
import { unsharedKeyFile } from '../../services/platform/vault.js';
import { explainStores } from './lifecycle.js';

export async function move({ dataDir }: { dataDir?: string }): Promise<void> {
  const config = loadConfig({ SMARTPERFETTO_BACKEND_DATA_DIR: dataDir });
  const log = createLogger('warn', process.stderr);
  const { rowsByTable, files } = await moveData(config, log).catch(explainStores(config));
  for (const [table, count] of rowsByTable)
    if (count > 0) console.log(`${String(count).padStart(9)}  ${table}`);
  for (const path of files?.missing ?? [])
    console.error(`tracehound: ${path} is missing, so it was not copied.`);
  const keyFile = files && unsharedKeyFile(config);
  if (keyFile) {
    console.error(
      `tracehound: Providers' and webhooks' secrets were encrypted with ${keyFile}. Make its text SMARTPERFETTO_SERVER_SECRET, or copy it into every process's data folder.`,
    );
  }
  console.log(
    files
      ? `Copied these rows and ${files.copied} files. Nothing was removed from ${config.dataDir}.`
      : `Copied these rows. The files stay in ${config.dataDir}, so keep it as the data folder.`,
  );
  console.log('From now on, that folder opens only with DATABASE_URL.');
}
