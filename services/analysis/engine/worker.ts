import { parentPort } from 'node:worker_threads';
import { CodedError, hasCode, messageOf } from '../../platform/errors.js';
import { once as lazily } from '../../platform/once.js';
import { savedBlank, startBlank } from './blank.js';
import { discard, instanceOf } from './instances.js';
import { Processor } from './processor.js';
import type { TraceToLoad, WorkerMethods, WorkerReply, WorkerRequest, WorkerSetup } from './protocol.js';
import { isRecording, NO_ENDING, readTrace, type FileEnding } from './trace-file.js';
import type { WasmInstance } from './wasm-instance.js';

interface Loaded {
  instance: WasmInstance;
  ending: FileEnding;
}

/** The first message. */
let setup: WorkerSetup;
const blanks = {
  plain: lazily(() => savedBlank(setup.binaryHash, 'plain')),
  recording: lazily(() => savedBlank(setup.binaryHash, 'recording')),
  raw: lazily(() => startBlank(setup.module, 'raw')),
};
const loaded = new Map<string, Loaded>();
let session: { key: string; instance?: WasmInstance; isolated: boolean; once?: object } | undefined;
let dedicated: WasmInstance | undefined;

function evict(key: string): void {
  discard(loaded.get(key)?.instance);
  loaded.delete(key);
}

async function load(file: TraceToLoad, withRawEvents: boolean, packets?: Uint8Array): Promise<Loaded> {
  const { path, sizeBytes, memoryLimit } = file;
  let instance: WasmInstance | undefined;
  function start(kind: keyof typeof blanks): WasmInstance {
    instance = instanceOf(setup.module, blanks[kind](), memoryLimit, sizeBytes);
    new Processor(instance).register(setup.sqlPackage);
    return instance;
  }
  const usualKind = withRawEvents ? 'raw' : 'plain';
  function append(chunk: Uint8Array): void {
    if (!instance && !withRawEvents && isRecording(chunk))
      new Processor(start('recording')).append(chunk.subarray(1));
    else new Processor(instance ?? start(usualKind)).append(chunk);
  }
  try {
    if (packets) append(packets);
    const ending = path ? await readTrace(path, append) : NO_ENDING;
    const whole = instance ?? start(usualKind);
    new Processor(whole).finalize();
    return { instance: whole, ending };
  } catch (error) {
    discard(instance);
    throw error;
  }
}

const methods: WorkerMethods = {
  version: () => blanks.plain().version,

  async open({ key, isolated, once, fresh, ...file }) {
    const { memoryLimit } = file;
    if (fresh) evict(key);
    session = { key, isolated: isolated && !fresh && !once, once };
    // Only isolated work can run SQL that we did not write, so only it pays for the raw ftrace table.
    const { withRawEvents } = once ?? { withRawEvents: isolated };
    const trace = loaded.get(key) ?? (await load(file, withRawEvents, fresh?.packets));
    loaded.set(key, trace);
    trace.instance.memoryLimit = memoryLimit;
    session.instance = session.isolated
      ? instanceOf(setup.module, trace.instance.image(), memoryLimit)
      : trace.instance;
    return trace.ending;
  },

  query({ sql, withTypes }) {
    if (!session?.instance)
      throw new CodedError('engine_crashed', 'An earlier query stopped the trace engine.');
    try {
      return new Processor(session.instance).query(sql, setup.resultLimits, withTypes);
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

  async dedicate({ packets, ...file }) {
    discard(dedicated);
    dedicated = session = undefined;
    dedicated = (await load(file, true, packets)).instance;
    session = { key: file.path, instance: dedicated, isolated: true };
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
      if (received <= setup.resultLimits.maxBytes) parts.push(part.slice());
    });
    return {
      reply: received > setup.resultLimits.maxBytes ? undefined : Buffer.concat(parts),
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
function answer({ method, argument }: WorkerRequest): void {
  previous = previous
    .then((): unknown => methods[method](argument as never))
    .then((value): WorkerReply => ({ value }), describe)
    .then((reply) => parentPort?.postMessage(reply));
}

parentPort?.once('message', (first: WorkerSetup) => {
  setup = first;
  parentPort?.on('message', answer);
});
