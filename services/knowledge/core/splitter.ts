import { Worker } from 'node:worker_threads';
import type { SourceFile, SplitFile } from './split.js';

export type Splitter = (file: SourceFile) => Promise<SplitFile>;

const IDLE_MS = 30_000;

function startThread(onEnd: () => void): Splitter {
  const worker = new Worker(new URL('./split-worker.js', import.meta.url), { execArgv: [] });
  const waiting: { resolve: (file: SplitFile) => void; reject: (error: unknown) => void }[] = [];
  let idle: NodeJS.Timeout | undefined;
  worker.on('message', (file: SplitFile) => {
    waiting.shift()?.resolve(file);
    if (waiting.length > 0) return;
    worker.unref();
    // Wasm memory never shrinks, so only ending the thread gives it back.
    idle = setTimeout(() => {
      onEnd();
      void worker.terminate();
    }, IDLE_MS).unref();
  });
  worker.on('error', (error) => {
    onEnd();
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  return (file) =>
    new Promise((resolve, reject) => {
      clearTimeout(idle);
      waiting.push({ resolve, reject });
      worker.ref();
      worker.postMessage(file);
    });
}

/** Splits files in turn on one thread, which runs only while there is work. */
export function createSplitter(): Splitter {
  let thread: Splitter | undefined;
  return (file) => (thread ??= startThread(() => (thread = undefined)))(file);
}
