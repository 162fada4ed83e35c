// Runs test files one after another, since loading and warming the server's code takes a third of most files' time.
// Each file waits as an entry in the folder TEST_QUEUE, and belongs to the process that removes it.
import { readdirSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runFile } from './tap.js';

const { TEST_QUEUE, TEST_FILES_A_PROCESS } = process.env;
const claim = (name) =>
  rmdir(join(TEST_QUEUE, name)).then(
    () => true,
    (error) => (error.code === 'ENOENT' ? false : Promise.reject(error)),
  );

let taken = 0;
for (const name of readdirSync(TEST_QUEUE)) {
  if (!(await claim(name))) continue;
  await runFile(`test/${name}`);
  if (++taken === Number(TEST_FILES_A_PROCESS)) break;
}
