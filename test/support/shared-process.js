// Runs test files one after another, since loading and warming the server's code would cost more than most files do.
// Each group of files waits as an entry in the folder TEST_QUEUE, and belongs to the process that removes it.
import { readFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { SHORT_LIVED } from './command.js';
import { closeShared } from './shared.js';
import { runFile } from './tap.js';

const { TEST_QUEUE, TEST_GROUPS, TEST_DATABASE_URL, TEST_TEMPLATE } = process.env;
const claim = (index) =>
  rmdir(join(TEST_QUEUE, String(index))).then(
    () => true,
    (error) => (error.code === 'ENOENT' ? false : Promise.reject(error)),
  );

/** V8 keeps compiled Wasm only while a module has it. Without these, each server would compile its own anew. */
export const compiled = [
  'vendor/engine/trace_processor.wasm',
  ...(TEST_TEMPLATE && !TEST_DATABASE_URL ? ['node_modules/@electric-sql/pglite/dist/pglite.wasm'] : []),
].map((path) => new WebAssembly.Module(readFileSync(path)));

// The servers that these files spawn inherit this, and live for seconds.
process.execArgv = SHORT_LIVED;

for (const [index, group] of JSON.parse(TEST_GROUPS).entries()) {
  if (!(await claim(index))) continue;
  for (const path of group) await runFile(path);
  await closeShared();
}
