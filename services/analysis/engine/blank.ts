// Starting the engine costs more than loading a small trace, so the build does it and saves the memory.
import { openSync, readSync } from 'node:fs';
import { packagePath } from '../../platform/package-info.js';
import { PAGE_BYTES } from './host-imports.js';
import { Processor } from './processor.js';
import { WasmInstance, type MemoryImage } from './wasm-instance.js';

const MEMORY_LIMIT = 128 << 20;

/** An engine that has started, and holds no trace. */
export type Blank = MemoryImage & { version: string };

/**
 * Only `raw` fills the raw ftrace table. `recording` has been given the first byte of a protobuf trace, on which the engine
 * spends 20 ms setting up its parsers.
 */
export type BlankKind = 'raw' | 'plain' | 'recording';

/** Memory fits only the very binary that made it. The file is a page of JSON, and then the image's pages. */
export const blankPath = (binaryHash: string, kind: BlankKind): string =>
  packagePath('dist/engine', `${binaryHash}.${kind}`);

export function startBlank(module: WebAssembly.Module, kind: BlankKind): Blank {
  const instance = new WasmInstance(module, MEMORY_LIMIT);
  const processor = new Processor(instance);
  processor.reset({ ingestRawFtrace: kind === 'raw' });
  if (kind === 'recording') processor.append(Buffer.from('\n'));
  return { version: processor.version(), ...instance.image() };
}

/** One that the build saved. Its file stays open as long as the thread runs. */
export function savedBlank(binaryHash: string, kind: Exclude<BlankKind, 'raw'>): Blank {
  const file = openSync(blankPath(binaryHash, kind), 'r');
  const copyPage: Blank['copyPage'] = (index, into) =>
    readSync(file, into, { position: (index + 1) * PAGE_BYTES });
  const header = Buffer.alloc(PAGE_BYTES);
  copyPage(-1, header);
  return { ...(JSON.parse(header.toString()) as Blank), copyPage };
}
