// The `t` of a test file: tap's root, or the subtest that loads the file into a process that it shares with others.
import asyncHooks from 'node:async_hooks';
import { syncBuiltinESMExports } from 'node:module';
import { pathToFileURL } from 'node:url';
import { compareStrictly } from './strict.js';

// tap follows every promise, to tell which test a stray error is from. That slows a server in the same process, so
// its hook stays off. A stray error still fails the run.
const { createHook } = asyncHooks;
asyncHooks.createHook = () => createHook({});
syncBuiltinESMExports();
const { default: root } = await import('tap');
asyncHooks.createHook = createHook;
syncBuiltinESMExports();

compareStrictly(root);
root.beforeEach(compareStrictly);

let current = root;
export { current as default };

export const runFile = (path) =>
  root.test(path, async (t) => {
    current = t;
    await import(pathToFileURL(path));
  });
