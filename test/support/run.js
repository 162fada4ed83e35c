// `node test/support/run.js [--databases] [FILE or FOLDER...]` runs test files, by default all that need only Node.
// With --databases it runs just those of them that use a database, which is what a second kind of database needs.
// Node's runner starts them, since tap's own puts module hooks in every thread, which adds half to their time.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { parseArgs } from 'node:util';
import './native-shell.js';
import { inGroups, needsOwnProcess, testFiles, uses } from './test-files.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { databases: { type: 'boolean' } },
});
const usesDatabase = (path) => uses(path, 'stores.js');
const due = testFiles(positionals).filter((path) => !values.databases || usesDatabase(path));
assert(due.length > 0, `There is no test file in ${positionals.join(', ')}.`);
const scratch = mkdtempSync(join(tmpdir(), 'tracehound-tests-'));

// Migrating a database and parsing the contract take seconds, so they are done once for all.
const template = due.some(usesDatabase) && (await (await import('./stores.js')).makeTemplate());
if (template) {
  process.env.TEST_TEMPLATE = template.templateName;
  writeFileSync(join(scratch, 'contract.json'), JSON.stringify((await import('./contract.js')).contract));
  process.env.TEST_CONTRACT = join(scratch, 'contract.json');
}

process.env.TAP_TIMEOUT ??= '5400';
process.env.TEST_SUCCESSES = join(scratch, 'successes.txt');
// The test processes inherit these. They optimise only hot code, and collect garbage seldom and on one thread.
process.execArgv.push(
  '--wasm-tiering-budget=200000000',
  // Later versions of V8 have no such flag.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=200000'] : []),
  '--wasm-lazy-validation',
  '--no-flush-bytecode',
  '--no-memory-reducer',
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  '--single-threaded-gc',
);

const queue = (process.env.TEST_QUEUE = join(scratch, 'queue'));
const groups = inGroups(due.filter((path) => !needsOwnProcess(path)));
mkdirSync(queue);
for (const index of groups.keys()) mkdirSync(join(queue, String(index)));
process.env.TEST_GROUPS = JSON.stringify(groups);
const sharedProcesses = Math.min(groups.length, availableParallelism());
const files = [
  ...due.filter(needsOwnProcess),
  ...Array(sharedProcesses).fill('test/support/shared-process.js'),
];

try {
  const report = run({ files, concurrency: availableParallelism() + 1 })
    .on('test:fail', () => (process.exitCode = 1))
    .compose(new spec());
  report.pipe(process.stdout);
  await finished(report);
  assert.deepEqual(
    readdirSync(queue).flatMap((index) => groups[index]),
    [],
    'Some test files were not run.',
  );
  if (positionals.length === 0) (await import('./successes.js')).requireEverySuccess();
} finally {
  if (template) await template.remove();
  rmSync(scratch, { recursive: true });
}
