// The `t` of a test file that may share its process with others: tap's root, or the subtest that loads the file.
// A file that changes the process for good imports tap itself, and gets a process of its own.
import { pathToFileURL } from 'node:url';
import root from 'tap';

let current = root;
export { current as default };

export const runFile = (path) =>
  root.test(path, async (t) => {
    current = t;
    await import(pathToFileURL(path));
  });
