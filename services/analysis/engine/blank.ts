// Starting the engine costs more than loading a small trace, so the build does it and saves the memory.
import { openSync, readSync } from 'node:fs';
import { packagePath } from '../../platform/package-info.js';
import { PAGE_BYTES } from './host-imports.js';
import { Processor } from './processor.js';
import { WasmInstance, type MemoryImage } from './wasm-instance.js';

const MEMORY_LIMIT = 128 << 20;

/** An engine that has started, and holds no trace. */
export type Blank = MemoryImage & { version: string };

/** Memory fits only the very binary that made it. The file is a page of JSON, and then the image's pages. */
export const blankPath = (binaryHash: string): string => packagePath('dist/engine', `${binaryHash}.memory`);

export function startBlank(module: WebAssembly.Module, ingestRawFtrace: boolean): Blank {
  const instance = new WasmInstance(module, MEMORY_LIMIT);
  const processor = new Processor(instance);
  processor.reset({ ingestRawFtrace });
  return { version: processor.version(), ...instance.image() };
}

/** The one that the build saved, which fills no raw ftrace table. Its file stays open as long as the thread runs. */
export function savedBlank(binaryHash: string): Blank {
  const file = openSync(blankPath(binaryHash), 'r');
  const copyPage: Blank['copyPage'] = (index, into) =>
    readSync(file, into, { position: (index + 1) * PAGE_BYTES });
  const header = Buffer.alloc(PAGE_BYTES);
  copyPage(-1, header);
  return { ...(JSON.parse(header.toString()) as Blank), copyPage };
}
