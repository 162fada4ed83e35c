// Lints the document that the server offers at /openapi.json.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { loadContract } from '../dist/plugins/contract/load.js';

const file = 'dist/openapi.json';
writeFileSync(file, JSON.stringify(loadContract('0')));
const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
const skipped = [
  'operation-2xx-response', // Signing in succeeds with a redirect.
  'operation-4xx-response', // A probe has no way to refuse.
  'no-ambiguous-paths', // The API that we implement has both /logs/:id and /:id/stream. Fixed words win.
  'no-unused-components', // Some describe the data of a stream's events.
].map((rule) => `--skip-rule=${rule}`);
const command = `redocly lint --extends=recommended-strict ${skipped.join(' ')} ${file}`;
process.exitCode = spawnSync(command, { env, shell: true, stdio: 'inherit' }).status;
