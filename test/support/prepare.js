// Runs once before the tests. Creating an embedded database takes seconds, so each server copies this one.
import { rmSync } from 'node:fs';
import { openDatabase } from '../../dist/services/platform/db/index.js';
import { TEMPLATE_DIR } from './stores.js';
import { SUCCESSES } from './successes.js';

rmSync(SUCCESSES, { force: true });
if (!process.env.TEST_DATABASE_URL) {
  rmSync(TEMPLATE_DIR, { recursive: true, force: true });
  await (await openDatabase({ dataDir: TEMPLATE_DIR }, console)).close();
}
