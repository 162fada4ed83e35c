// `node test/support/run.js [FILE...]` runs test files, by default test/*.test.js.
// Node's runner starts them, since tap's own puts module hooks in every thread, which adds half to their time.
import { readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { loadConfig } from '../../dist/services/platform/config.js';
import { openDatabase } from '../../dist/services/platform/db/index.js';
import { contract } from './contract.js';
import { emptyStores } from './stores.js';
import { forgetSuccesses, requireEverySuccess } from './successes.js';

const named = process.argv.slice(2);
const all = readdirSync('test').flatMap((name) => (name.endsWith('.test.js') ? `test/${name}` : []));

// Migrating a database and parsing the contract take seconds, so they are done once for all.
const template = await emptyStores();
await (await openDatabase(loadConfig(template.settings), console)).close();
process.env.TEST_TEMPLATE = template.templateName;
process.env.TEST_CONTRACT = join(template.settings.SMARTPERFETTO_BACKEND_DATA_DIR, 'contract.json');
writeFileSync(process.env.TEST_CONTRACT, JSON.stringify(contract));

process.env.TAP_TIMEOUT ??= '900';
// Most test processes end before optimising the whole engine would pay. They and their servers inherit this.
process.execArgv.push('--wasm-tiering-budget=1000000000');
if (named.length === 0) forgetSuccesses();
const report = run({ files: named.length > 0 ? named : all, concurrency: availableParallelism() + 1 })
  .on('test:fail', () => (process.exitCode = 1))
  .compose(new spec());
report.pipe(process.stdout);
await finished(report);
await template.remove();
if (named.length === 0) requireEverySuccess();
