// What an engine needs before it can load a trace. This imports little, so that a command can begin with it.
import { subtle } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { once } from '../../platform/once.js';
import { packagePath } from '../../platform/package-info.js';

export const compiledEngine: () => Promise<{ module: WebAssembly.Module; binaryHash: string }> = once(
  async () => {
    const binary = readFileSync(packagePath('vendor/engine/trace_processor.wasm'));
    const [module, hash] = await Promise.all([WebAssembly.compile(binary), subtle.digest('SHA-256', binary)]);
    return { module, binaryHash: Buffer.from(hash).toString('hex') };
  },
);

let ready: Worker[] = [];
const newWorker = (): Worker => new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] });

export function takeWorker(): Worker {
  const worker = ready.pop() ?? newWorker();
  worker.ref();
  return worker;
}

/** Lets the engine start while the caller loads the rest of its code. Whoever needs it meets any failure. */
export function giveHeadStart(threads: number): void {
  while (ready.length < threads) {
    const worker = newWorker().on('error', () => (ready = ready.filter((other) => other !== worker)));
    worker.unref();
    ready.push(worker);
  }
  compiledEngine().catch(() => undefined);
}
