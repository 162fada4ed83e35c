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
  emscripten_stack_get_current(): number;
  __wasm_call_ctors(): void;
  trace_processor_rpc_init(replyFunction: number, bufferBytes: number): number;
  trace_processor_on_rpc_request(length: number): void;
}

/** An instance's whole state. Most of its memory is still zero, so only the other pages are listed. */
export interface MemoryImage {
  bytes: number;
  requestBuffer: number;
  /** Where each begins, in order. */
  pages: number[];
  copyPage(index: number, into: Uint8Array): void;
}

const pageAt = (memory: Uint8Array, offset: number): Uint8Array =>
  memory.subarray(offset, offset + PAGE_BYTES);

const usedPages = (memory: Uint8Array, ignored?: Set<number>): number[] =>
  Array.from({ length: memory.length / PAGE_BYTES }, (_, index) => index * PAGE_BYTES).filter(
    (offset) => !ignored?.has(offset) && !ZERO_PAGE.equals(pageAt(memory, offset)),
  );

/** One trace processor in its own Wasm memory. After any call throws, what it holds is spoilt. */
export class WasmInstance {
  readonly #exports: EngineExports;
  readonly #stackBase: number;
  #requestBuffer = 0;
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
    const replyFunction = this.#installReplyFunction();
    this.#exports.emscripten_stack_init();
    this.#stackBase = this.#exports.emscripten_stack_get_current();
    if (image) {
      this.restore(image);
    } else {
      this.#exports.__wasm_call_ctors();
      this.#requestBuffer = this.#exports.trace_processor_rpc_init(replyFunction, REQUEST_BUFFER_BYTES) >>> 0;
    }
  }

  get bytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Outside its memory an instance has only its stack pointer, which a call that was unwound leaves behind. */
  get canBeRestored(): boolean {
    return this.#exports.emscripten_stack_get_current() === this.#stackBase;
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

  /** The image reads this instance's memory: it holds only while the instance stays idle. */
  image(): MemoryImage {
    const memory = this.#memory();
    const pages = usedPages(memory);
    return {
      bytes: memory.length,
      requestBuffer: this.#requestBuffer,
      pages,
      copyPage: (index, into) => into.set(pageAt(memory, pages[index] ?? 0)),
    };
  }

  /** Overwrites all of its memory, so nothing remains of what it held. */
  restore(image: MemoryImage): void {
    if (image.bytes > this.memoryLimit) throw new CodedError('memory_limit_exceeded', 'Out of memory.');
    const usedBytes = this.bytes;
    this.#exports.memory.grow(Math.max(0, image.bytes - usedBytes) / PAGE_BYTES);
    const memory = this.#memory();
    // Writing to a page that is still zero would make the system provide it.
    for (const offset of usedPages(memory.subarray(0, usedBytes), new Set(image.pages)))
      pageAt(memory, offset).fill(0);
    image.pages.forEach((offset, index) => image.copyPage(index, pageAt(memory, offset)));
    this.#requestBuffer = image.requestBuffer;
  }

  #memory(): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer);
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
