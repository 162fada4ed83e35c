// `node test/support/run.js [FILE...]` runs test files, by default test/*.test.js.
// Node's runner starts them, since tap's own puts module hooks in every thread, which adds half to their time.
import { readdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { finished } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { openDatabase } from '../../dist/services/platform/db/index.js';
import { TEMPLATE_DIR } from './stores.js';
import { forgetSuccesses, requireEverySuccess } from './successes.js';

const named = process.argv.slice(2);
const all = readdirSync('test').flatMap((name) => (name.endsWith('.test.js') ? `test/${name}` : []));

// Creating an embedded database takes seconds, so each server copies this one.
if (!process.env.TEST_DATABASE_URL) {
  rmSync(TEMPLATE_DIR, { recursive: true, force: true });
  await (await openDatabase({ dataDir: TEMPLATE_DIR }, console)).close();
}

process.env.TAP_TIMEOUT ??= '900';
// Most test processes end before optimising the whole engine would pay. They and their servers inherit this.
process.execArgv.push('--wasm-tiering-budget=1000000000');
if (named.length === 0) forgetSuccesses();
const report = run({ files: named.length > 0 ? named : all, concurrency: availableParallelism() + 1 })
  .on('test:fail', () => (process.exitCode = 1))
  .compose(new spec());
report.pipe(process.stdout);
await finished(report);
if (named.length === 0) requireEverySuccess();
