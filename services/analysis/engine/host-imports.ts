import { CodedError } from '../../platform/errors.js';

const WASI_EBADF = 8;
const WASI_ENOSYS = 52;

export const PAGE_BYTES = 65_536;

export interface HostState {
  memory(): WebAssembly.Memory;
  memoryLimit(): number;
}

/**
 * All that the engine can call, and so its sandbox: clocks, an empty environment and bounded memory.
 * Every other import, which includes every file call, answers that it does not exist.
 */
export function hostImports(module: WebAssembly.Module, host: HostState): WebAssembly.Imports {
  const view = (): DataView => new DataView(host.memory().buffer);
  const crash = (): never => {
    throw new CodedError('engine_crashed', 'The trace engine stopped on this input.');
  };

  // Pointers above 2 GiB arrive negative, hence `>>> 0`.
  const provided: Record<string, (...args: never[]) => unknown> = {
    emscripten_get_now: () => performance.now(),
    emscripten_date_now: () => Date.now(),
    clock_time_get: (clock: number, _precision: bigint, out: number) => {
      const nanoseconds = clock === 0 ? BigInt(Date.now()) * 1_000_000n : process.hrtime.bigint();
      view().setBigUint64(out >>> 0, nanoseconds, true);
      return 0;
    },
    environ_sizes_get: (count: number, size: number) => {
      view().setUint32(count >>> 0, 0, true);
      view().setUint32(size >>> 0, 0, true);
      return 0;
    },
    environ_get: () => 0,
    // The engine's log is dropped: whatever matters in it is also in a reply or in the stats table.
    fd_write: (descriptor: number, vectors: number, count: number, out: number) => {
      if (descriptor > 2) return WASI_EBADF;
      let written = 0;
      for (let i = 0; i < count; i++) written += view().getUint32((vectors >>> 0) + i * 8 + 4, true);
      view().setUint32(out >>> 0, written, true);
      return 0;
    },
    emscripten_get_heap_max: () => host.memoryLimit(),
    emscripten_resize_heap: (requested: number) => {
      const needed = requested >>> 0;
      if (needed > host.memoryLimit()) throw new CodedError('memory_limit_exceeded', 'Out of memory.');
      const current = host.memory().buffer.byteLength;
      const wanted = Math.min(Math.max(needed, current * 1.125), host.memoryLimit());
      host.memory().grow(Math.ceil((wanted - current) / PAGE_BYTES));
      return 1;
    },
    exit: crash,
    proc_exit: crash,
    _abort_js: crash,
    __assert_fail: crash,
    __cxa_throw: crash,
  };

  const refusal = (name: string): number => {
    if (name.startsWith('fd_')) return WASI_EBADF;
    return name.startsWith('__syscall_') || name.endsWith('map_js') ? -WASI_ENOSYS : 0;
  };

  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: namespace, name } of WebAssembly.Module.imports(module)) {
    (imports[namespace] ??= {})[name] = provided[name] ?? (() => refusal(name));
  }
  return imports;
}
