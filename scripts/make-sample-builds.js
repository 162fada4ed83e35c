// Two synthetic Macrobenchmark folders. The second spends 25 ms longer in Settings.load, waiting for the disk.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, noisyLaunch } from '../test/support/planted.js';

const [target = join(import.meta.dirname, '../examples/builds')] = process.argv.slice(2);
const BUILDS = {
  before: (index) => noisyLaunch(1 + index),
  after: (index) => noisyLaunch(11 + index, { io: 25 }),
};

for (const [name, makeTrace] of Object.entries(BUILDS)) {
  mkdirSync(join(target, name), { recursive: true });
  for (const [filename, content] of Object.entries(folderOf(10, makeTrace)))
    writeFileSync(join(target, name, filename), content);
}
