// Where a thread's instances come from, and where they go.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { once } from '../../platform/once.js';
import { WasmInstance, type MemoryImage } from './wasm-instance.js';

const COLLECT_AFTER_BYTES = 128 << 20;
/** A spare is outside the pool's budget, so it is small and does not wait long. */
const SPARE = { maxBytes: 384 << 20, ms: 500 };
/** Memory never shrinks, so a small trace must not inherit that of a large one. */
const MAX_BYTES_PER_TRACE_BYTE = 8;

let spare: WasmInstance | undefined;
let discardedBytes = 0;
const spareTimer = setTimeout(dropSpare, SPARE.ms).unref();

/** Wasm memory is returned only by a collection, which an idle thread would never start by itself. */
const collector = once(() => {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc') as () => void;
});

function drop(instance: WasmInstance | undefined): void {
  discardedBytes += instance?.bytes ?? 0;
  if (discardedBytes < COLLECT_AFTER_BYTES) return;
  discardedBytes = 0;
  setImmediate(collector());
}

function dropSpare(): void {
  drop(spare);
  spare = undefined;
}

/** Keeps the instance for the next that is wanted: new memory costs half as much as loading a small trace. */
export function discard(instance: WasmInstance | undefined): void {
  if (!instance?.canBeRestored || instance.bytes > SPARE.maxBytes) return drop(instance);
  dropSpare();
  spare = instance;
  spareTimer.refresh();
}

/** An instance that holds `image`, and is about to load `traceBytes`. */
export function instanceOf(
  module: WebAssembly.Module,
  image: MemoryImage,
  memoryLimit: number,
  traceBytes = 0,
): WasmInstance {
  const mostBytes = Math.min(memoryLimit, 1.5 * image.bytes + MAX_BYTES_PER_TRACE_BYTE * traceBytes);
  const instance = spare;
  if (!instance || instance.bytes > mostBytes) {
    dropSpare();
    return new WasmInstance(module, memoryLimit, image);
  }
  spare = undefined;
  instance.memoryLimit = memoryLimit;
  instance.restore(image);
  return instance;
}
