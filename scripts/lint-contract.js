// Lints the document that the server offers at /openapi.json.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { loadContract } from '../dist/plugins/contract/load.js';
import { problemsIn } from './contract-rules.js';

const file = 'dist/openapi.json';
const contract = loadContract('0');
const problems = problemsIn(contract);
for (const problem of problems) console.error(problem);

writeFileSync(file, JSON.stringify(contract));
const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
const skipped = [
  'operation-2xx-response', // Signing in succeeds with a redirect.
  'operation-4xx-response', // A probe has no way to refuse.
  'no-ambiguous-paths', // The API that we implement has both /logs/:id and /:id/stream. Fixed words win.
  'no-unused-components', // A run's manifest is only stored and exported.
].map((rule) => `--skip-rule=${rule}`);
const command = `redocly lint --extends=recommended-strict ${skipped.join(' ')} ${file}`;
const { status } = spawnSync(command, { env, shell: true, stdio: 'inherit' });
process.exitCode = problems.length > 0 ? 1 : status;
