// `node test/support/run.js [FILE...]` runs test files, by default test/*.test.js.
// Node's runner starts them, since tap's own puts module hooks in every thread, which adds half to their time.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { finished } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { loadConfig } from '../../dist/services/platform/config.js';
import { openDatabase } from '../../dist/services/platform/db/database.js';
import { contract } from './contract.js';
import { emptyStores } from './stores.js';
import { forgetSuccesses, requireEverySuccess } from './successes.js';

/** A process keeps the memory of the servers that its files have closed. */
const FILES_A_PROCESS = 8;

const concurrency = availableParallelism() + 1;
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

const queue = join(template.settings.SMARTPERFETTO_BACKEND_DATA_DIR, 'queue');
const due = named.length > 0 ? named : all;
const sharing = due.filter((path) => readFileSync(path, 'utf8').includes("'./support/tap.js'"));
mkdirSync(queue);
for (const path of sharing) mkdirSync(join(queue, basename(path)));
Object.assign(process.env, { TEST_QUEUE: queue, TEST_FILES_A_PROCESS: FILES_A_PROCESS });
// The spare processes keep every core busy to the end.
const processes = Math.min(sharing.length, Math.ceil(sharing.length / FILES_A_PROCESS) + concurrency - 1);
const files = [
  ...due.filter((path) => !sharing.includes(path)),
  ...Array(processes).fill('test/support/shared-process.js'),
];

if (named.length === 0) forgetSuccesses();
const report = run({ files, concurrency })
  .on('test:fail', () => (process.exitCode = 1))
  .compose(new spec());
report.pipe(process.stdout);
await finished(report);
const notRun = readdirSync(queue);
await template.remove();
assert.deepEqual(notRun, [], 'Some test files were not run.');
if (named.length === 0) requireEverySuccess();
