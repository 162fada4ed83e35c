import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData as url } from 'node:worker_threads';

const check = async () => once((await once(get(`${url}/health`), 'response'))[0].resume(), 'end');
const times = [];
let stopped = false;
parentPort.once('message', () => (stopped = true));
await check();
parentPort.postMessage('ready');
while (!stopped) {
  const start = performance.now();
  await check();
  times.push(performance.now() - start);
  await sleep(25);
}
parentPort.postMessage(times);
