import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { clientFor } from './client.js';
import { CLI } from './server.js';

/** `tracehound worker` as a process of its own. Rejects with its standard error if it does not come up. */
export async function spawnWorker(settings) {
  const child = spawn(process.execPath, [CLI, 'worker', '--port', '0'], {
    env: { ...process.env, NODE_OPTIONS: '', ...settings },
  });
  const exited = once(child, 'close');
  const logs = [];
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      logs.push(JSON.parse(line));
      const address = /listening at (\S+)/.exec(logs.at(-1).msg)?.[1];
      if (address) resolve(address);
    });
    exited.then(() => reject(new Error(errors)));
  });
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { ...clientFor(url), logs, stop, pid: child.pid };
}
