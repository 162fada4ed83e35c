// The yardstick: a new engine instance for each trace, from a module that is already compiled, with no
// server, store or Skill around it.
import { parentPort, workerData as module } from 'node:worker_threads';
import { Processor } from '../dist/services/analysis/engine/processor.js';
import { WasmInstance } from '../dist/services/analysis/engine/wasm-instance.js';

const BREAKDOWN = `INCLUDE PERFETTO MODULE android.startup.startup_breakdowns;
  SELECT reason, sum(dur) FROM android_startup_opinionated_breakdown GROUP BY reason`;

parentPort.on('message', (content) => {
  const processor = new Processor(new WasmInstance(module, 2 ** 31));
  processor.append(content);
  processor.finalize();
  parentPort.postMessage(processor.query(BREAKDOWN, { maxRows: 1000, maxBytes: 1e6 }).rows.length);
});
