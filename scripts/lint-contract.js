// Lints the document that the server offers at /openapi.json.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { loadContract } from '../dist/schemas/contract.js';

const file = 'dist/openapi.json';
writeFileSync(file, JSON.stringify(loadContract('0')));
const env = { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };
process.exitCode = spawnSync(`redocly lint --extends=recommended-strict ${file}`, {
  env,
  shell: true,
  stdio: 'inherit',
}).status;
