// Runs the command's entry point once for each message, and answers with its exit code and all that it wrote.
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';

let written;
let runs = 0;

for (const stream of ['stdout', 'stderr'])
  process[stream].write = (text) => {
    written[stream] += text;
    return true;
  };
// The entry point adds a listener each time.
process.stdout.setMaxListeners(0);

// A mistake of usage ends the thread.
process.on('exit', (status) => parentPort.postMessage({ status, ...written, isLast: true }));

parentPort.on('message', async ({ argv, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  Object.assign(process, { argv, exitCode: 0 });
  written = { stdout: '', stderr: '' };
  await import(`${pathToFileURL(argv[1])}?run=${++runs}`);
  parentPort.postMessage({ status: process.exitCode, ...written });
});
