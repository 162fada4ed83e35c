import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { CodedError, hasCode, messageOf } from '../../platform/errors.js';
import { Processor } from './processor.js';
import type { WorkerMethods, WorkerReply, WorkerRequest, WorkerSetup } from './protocol.js';
import { NO_ENDING, readTrace, type FileEnding } from './trace-file.js';
import { WasmInstance, type MemoryImage } from './wasm-instance.js';

const BLANK_MEMORY_LIMIT = 128 << 20;
const COLLECT_AFTER_BYTES = 128 << 20;

interface Loaded {
  instance: WasmInstance;
  ending: FileEnding;
}

const { module, sqlPackage, resultLimits } = workerData as WorkerSetup;
const loaded = new Map<string, Loaded>();
const blankImages = new Map<boolean, MemoryImage>();
let session: { key: string; instance?: WasmInstance; isolated: boolean; once?: object } | undefined;
let dedicated: WasmInstance | undefined;

// Wasm memory is returned only by a collection, which an idle thread would never start by itself.
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;
let discardedBytes = 0;

function discard(instance: WasmInstance | undefined): void {
  discardedBytes += instance?.bytes ?? 0;
  if (discardedBytes < COLLECT_AFTER_BYTES) return;
  discardedBytes = 0;
  setImmediate(collectGarbage);
}

function evict(key: string): void {
  discard(loaded.get(key)?.instance);
  loaded.delete(key);
}

function start(ingestRawFtrace: boolean, memoryLimit: number): WasmInstance {
  const instance = new WasmInstance(module, memoryLimit);
  const processor = new Processor(instance);
  processor.reset({ ingestRawFtrace });
  processor.register(sqlPackage);
  return instance;
}

/** Starting the engine costs as much as loading a small trace, so it is done once and copied. */
function blankImage(ingestRawFtrace: boolean): MemoryImage {
  const image = blankImages.get(ingestRawFtrace) ?? start(ingestRawFtrace, BLANK_MEMORY_LIMIT).image();
  blankImages.set(ingestRawFtrace, image);
  return image;
}

async function load(instance: WasmInstance, path: string, packets?: Uint8Array): Promise<Loaded> {
  try {
    const processor = new Processor(instance);
    if (packets) processor.append(packets);
    const ending = path ? await readTrace(path, (chunk) => processor.append(chunk)) : NO_ENDING;
    processor.finalize();
    return { instance, ending };
  } catch (error) {
    discard(instance);
    throw error;
  }
}

const methods: WorkerMethods = {
  version: () => new Processor(new WasmInstance(module, BLANK_MEMORY_LIMIT, blankImage(false))).version(),

  async open({ key, path, isolated, once, memoryLimit, fresh }) {
    if (fresh) evict(key);
    session = { key, isolated: isolated && !fresh && !once, once };
    // Only isolated work can run SQL that we did not write, so only it pays for the raw ftrace table.
    const { withRawEvents } = once ?? { withRawEvents: isolated };
    const trace =
      loaded.get(key) ??
      (await load(new WasmInstance(module, memoryLimit, blankImage(withRawEvents)), path, fresh?.packets));
    loaded.set(key, trace);
    trace.instance.memoryLimit = memoryLimit;
    session.instance = session.isolated
      ? new WasmInstance(module, memoryLimit, trace.instance.image())
      : trace.instance;
    return trace.ending;
  },

  query({ sql, withTypes }) {
    if (!session?.instance)
      throw new CodedError('engine_crashed', 'An earlier query stopped the trace engine.');
    try {
      return new Processor(session.instance).query(sql, resultLimits, withTypes);
    } catch (error) {
      // Any other error unwound the engine in mid-call.
      if (!hasCode(error, 'sql_error')) {
        if (session.isolated) discard(session.instance);
        else evict(session.key);
        session.instance = undefined;
      }
      throw error;
    }
  },

  async dedicate({ path, memoryLimit, packets }) {
    discard(dedicated);
    dedicated = session = undefined;
    dedicated = (await load(start(true, memoryLimit), path, packets)).instance;
    session = { key: path, instance: dedicated, isolated: true };
    return dedicated.bytes;
  },

  relay({ stream, memoryLimit }) {
    if (!dedicated) throw new Error('This thread has no trace of its own.');
    dedicated.memoryLimit = memoryLimit;
    const parts: Uint8Array[] = [];
    let received = 0;
    // Throwing would stop the query sooner, but cost the viewer every table that it has made.
    dedicated.send(stream, (part) => {
      received += part.length;
      if (received <= resultLimits.maxBytes) parts.push(part.slice());
    });
    return {
      reply: received > resultLimits.maxBytes ? undefined : Buffer.concat(parts),
      bytes: dedicated.bytes,
    };
  },

  close() {
    if (session?.isolated) discard(session.instance);
    if (session?.once) evict(session.key);
    const kept = session && loaded.get(session.key);
    session = undefined;
    return kept?.instance.bytes ?? 0;
  },

  evict: (keys) => keys.forEach(evict),
};

function describe(error: unknown): WorkerReply {
  if (error instanceof CodedError) return { error: { code: error.code, message: error.message } };
  // A trap, or SQL nested deeply enough to exhaust the stack.
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    return { error: { code: 'engine_crashed', message: 'The trace engine stopped on this input.' } };
  }
  return { error: { message: messageOf(error) } };
}

// Replies are matched to requests by their order, so an eviction must not overtake a load.
let previous = Promise.resolve();
parentPort?.on('message', ({ method, argument }: WorkerRequest) => {
  previous = previous
    .then((): unknown => methods[method](argument as never))
    .then((value): WorkerReply => ({ value }), describe)
    .then((reply) => parentPort?.postMessage(reply));
});
