import { CodedError } from '../../platform/errors.js';
import { hostImports, PAGE_BYTES } from './host-imports.js';

const REQUEST_BUFFER_BYTES = 1 << 20;
const ZERO_PAGE = Buffer.alloc(PAGE_BYTES);

/** `(module (import "e" "f" (func (param i32 i32))) (export "f" (func 0)))`: a table takes only Wasm functions. */
const REPLY_WRAPPER = new WebAssembly.Module(
  Buffer.from('0061736d0100000001060160027f7f0002070101650166000007050101660000', 'hex'),
);

interface EngineExports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  emscripten_stack_init(): void;
  __wasm_call_ctors(): void;
  trace_processor_rpc_init(replyFunction: number, bufferBytes: number): number;
  trace_processor_on_rpc_request(length: number): void;
}

/** An instance's whole state. Most of its memory is still zero, so only the other pages are listed. */
export interface MemoryImage {
  bytes: number;
  requestBuffer: number;
  pages: Map<number, Uint8Array>;
}

/** One trace processor in its own Wasm memory. After any call throws, it must be discarded. */
export class WasmInstance {
  readonly #exports: EngineExports;
  readonly #requestBuffer: number;
  readonly #initialBytes: number;
  #onReply: (bytes: Uint8Array) => void = () => undefined;

  constructor(
    module: WebAssembly.Module,
    public memoryLimit: number,
    image?: MemoryImage,
  ) {
    const imports = hostImports(module, {
      memory: () => this.#exports.memory,
      memoryLimit: () => this.memoryLimit,
    });
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as EngineExports;
    this.#initialBytes = this.bytes;
    const replyFunction = this.#installReplyFunction();
    this.#exports.emscripten_stack_init();
    if (image) {
      this.#restore(image);
      this.#requestBuffer = image.requestBuffer;
    } else {
      this.#exports.__wasm_call_ctors();
      this.#requestBuffer = this.#exports.trace_processor_rpc_init(replyFunction, REQUEST_BUFFER_BYTES) >>> 0;
    }
  }

  get bytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Replies arrive during the call, as views that are valid only until `onReply` returns. */
  send(request: Uint8Array, onReply: (bytes: Uint8Array) => void): void {
    this.#onReply = onReply;
    for (let offset = 0; offset < request.length; offset += REQUEST_BUFFER_BYTES) {
      const part = request.subarray(offset, offset + REQUEST_BUFFER_BYTES);
      this.#memory().set(part, this.#requestBuffer);
      this.#exports.trace_processor_on_rpc_request(part.length);
    }
  }

  /** The image's pages are views of this instance's memory: it holds only while the instance stays idle. */
  image(): MemoryImage {
    const memory = this.#memory();
    const pages = new Map<number, Uint8Array>();
    for (let offset = 0; offset < memory.length; offset += PAGE_BYTES) {
      const page = memory.subarray(offset, offset + PAGE_BYTES);
      if (!ZERO_PAGE.equals(page)) pages.set(offset, page);
    }
    return { bytes: memory.length, requestBuffer: this.#requestBuffer, pages };
  }

  #memory(): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer);
  }

  #restore(image: MemoryImage): void {
    if (image.bytes > this.memoryLimit) throw new CodedError('memory_limit_exceeded', 'Out of memory.');
    this.#exports.memory.grow((image.bytes - this.bytes) / PAGE_BYTES);
    const memory = this.#memory();
    // A new instance starts with the module's static data, part of which the image may have cleared.
    for (let offset = 0; offset < this.#initialBytes; offset += PAGE_BYTES) {
      const page = memory.subarray(offset, offset + PAGE_BYTES);
      if (!image.pages.has(offset) && !ZERO_PAGE.equals(page)) page.fill(0);
    }
    for (const [offset, page] of image.pages) memory.set(page, offset);
  }

  #installReplyFunction(): number {
    const reply = (pointer: number, length: number): void => {
      this.#onReply(new Uint8Array(this.#exports.memory.buffer, pointer >>> 0, length >>> 0));
    };
    const table = this.#exports.__indirect_function_table;
    const index = table.grow(1);
    table.set(index, new WebAssembly.Instance(REPLY_WRAPPER, { e: { f: reply } }).exports.f);
    return index;
  }
}
