// Which test files there are, and what each needs, as its imports tell.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** These need more than Node, so each has a command of its own, such as `npm run test:browser`. */
const SUITES = ['browser', 'cluster', 'disk', 'package', 'workflows'];

const isInSuite = (path) => SUITES.includes(path.split(sep)[1]);
const filesAt = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true })
        .filter((name) => name.endsWith('.test.js'))
        .map((name) => join(path, name))
    : [path];

/** The files at these paths or, with none, all that are in no suite. */
export function testFiles(paths) {
  for (const path of paths) assert(existsSync(path), `There is no file or folder ${path}.`);
  const named = paths.flatMap((path) => filesAt(relative('.', path)));
  const files = paths.length > 0 ? named : filesAt('test').filter((path) => !isInSuite(path));
  for (const path of files)
    assert(uses(path, 'tap.js'), `${path} must import t from test/support/tap.js, which compares strictly.`);
  return [...new Set(files)].sort();
}

/** Whether a file leads to one in test/support, by the relative paths that it and those files import or run. */
export function uses(path, supportFile) {
  const reached = new Set([path]);
  for (const file of reached) {
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/'(\.\.?\/[^']+\.js)'/g)) {
      const next = join(dirname(file), specifier);
      if (!next.startsWith('dist') && existsSync(next)) reached.add(next);
    }
  }
  return reached.has(join('test/support', supportFile));
}

/** A fence changes its process for good. */
export const needsOwnProcess = (path) =>
  (isInSuite(path) && !uses(path, 'shared-servers.js')) || uses(path, 'fence.js');

/** Lists of files, each for one process to run in order. Those that share a server or the engine come together. */
export function inGroups(paths) {
  // Starting a program copies the page tables of the process, so those that start git many times run while it is small.
  const early = paths.filter((path) => uses(path, 'repositories.js') && !uses(path, 'stores.js'));
  const groups = new Map();
  for (const path of paths.filter((path) => !early.includes(path))) {
    const shared = /\b(localServer|teamServer)\(/.exec(readFileSync(path, 'utf8'))?.[1];
    const key = shared ?? (uses(path, 'engine.js') ? 'engine' : path);
    groups.set(key, [...(groups.get(key) ?? []), path]);
  }
  return [early, ...[...groups.values()].sort((a, b) => b.length - a.length)].filter(
    ({ length }) => length > 0,
  );
}
