// A new engine instance for each trace, from a module that is already compiled, with no server, store or Skill around it.
import { readFileSync } from 'node:fs';
import { parentPort, workerData as module } from 'node:worker_threads';
import { Processor } from '../dist/services/analysis/engine/processor.js';
import { WasmInstance } from '../dist/services/analysis/engine/wasm-instance.js';

parentPort.on('message', ({ path, sql }) => {
  const processor = new Processor(new WasmInstance(module, 2 ** 31));
  processor.append(readFileSync(path));
  processor.finalize();
  parentPort.postMessage(processor.query(sql, { maxRows: 1000, maxBytes: 1e6 }).rows.length);
});
