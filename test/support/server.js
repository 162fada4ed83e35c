import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { buildApp } from '../../dist/app.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { createLogger } from '../../dist/services/platform/logger.js';
import { startServices } from '../../dist/services/start.js';
import { clientFor } from './client.js';
import { CLI } from './command.js';
import { emptyStores } from './stores.js';
import { noteSuccesses } from './successes.js';

export { CLI };

/** The whole app in this process, on loopback, until `t` ends. */
export const startServer = async (t, ...rest) => startServerOn(t, await emptyStores(), ...rest);

export async function startServerOn(
  t,
  stores,
  settings = {},
  catalog = undefined,
  logDestination = undefined,
) {
  const config = loadConfig({ ...stores.settings, SMARTPERFETTO_LOG_LEVEL: 'error', ...settings });
  const services = await startServices(config, catalog, createLogger(config.logLevel, logDestination));
  const app = buildApp(services);
  noteSuccesses(app);
  const url = await app.listen({ host: '127.0.0.1', port: services.config.http.port });
  t.teardown(async () => {
    app.server.closeAllConnections();
    await app.close();
    await services.close();
    await stores.remove();
  });
  return { ...clientFor(url), app, services, stores };
}

export const spawnServer = (settings, command = CLI) => spawnListener([command, 'serve'], settings);
export const spawnWorker = (settings) => spawnListener([CLI, 'worker', '--port', '0'], settings);

/** A command as a process of its own. Rejects with its standard error if it does not come up. */
async function spawnListener(args, settings) {
  const child = spawn(process.execPath, [...process.execArgv, ...args], {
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

/** Returns a function that spawns servers on one set of stores, all of which end with `t`. */
export async function serverStarter(t) {
  const stores = await emptyStores();
  const started = [];
  t.teardown(async () => {
    for (const server of started) await server.stop('SIGKILL');
    await stores.remove();
  });
  async function start(settings, command) {
    const server = await spawnServer({ ...stores.settings, ...settings }, command);
    started.push(server);
    return server;
  }
  /** A server that nothing kills costs less in this process. */
  const here = (settings) => startServerOn(t, { ...stores, remove() {} }, settings);
  return Object.assign(start, { stores, here });
}
