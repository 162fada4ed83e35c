// The `tracehound` command. Each function gives `{status, stdout, stderr}`, and takes the whole environment as `env`.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';

export const CLI = join(import.meta.dirname, '../../dist/bin/tracehound.js');

/** V8's flags for a process of the tests that ends before optimising its code would pay. */
export const SHORT_LIVED = [
  '--no-opt',
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
  '--wasm-lazy-validation',
  '--min-semi-space-size=16',
  '--single-threaded-gc',
];

/** As a process of its own. Each command has a test that runs it so, which also shows that it ends. */
export const spawnCommand = (args, { cwd, env = {} } = {}) =>
  new Promise((resolve) => {
    execFile(process.execPath, [...SHORT_LIVED, CLI, ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

let thread;
let isRunning = false;

/**
 * The same program on a thread that keeps its modules and compiled code, which are most of a short command's cost.
 * Threads have one working folder between them, so commands must run one at a time.
 */
export async function runCommand(args, { cwd = process.cwd(), env = {} } = {}) {
  if (isRunning) throw new Error('Another command is still running.');
  const home = process.cwd();
  isRunning = true;
  process.chdir(cwd);
  thread ??= new Worker(new URL('./command-thread.js', import.meta.url), { execArgv: [] });
  try {
    thread.ref();
    thread.postMessage({ argv: [process.execPath, CLI, ...args], env });
    const [{ isLast, ...result }] = await once(thread, 'message');
    thread.unref();
    if (isLast) thread = undefined;
    return result;
  } catch (error) {
    thread = undefined;
    throw error;
  } finally {
    process.chdir(home);
    isRunning = false;
  }
}
