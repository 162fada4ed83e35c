// Lints the document that the server offers at /openapi.json.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { loadContract } from '../dist/schemas/contract.js';

const file = 'dist/openapi.json';
writeFileSync(file, JSON.stringify(loadContract('0')));
const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
// Signing in succeeds with a redirect, hence the skipped rule.
process.exitCode = spawnSync(
  `redocly lint --extends=recommended-strict --skip-rule=operation-2xx-response ${file}`,
  {
    env,
    shell: true,
    stdio: 'inherit',
  },
).status;
