// A small ext4 file system in a loop file, and servers whose data folder is on it. It needs root.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SETTINGS } from '../../dist/services/platform/config.js';
import { run } from '../cluster/stores.js';
import { benchmarkData } from '../support/gates.js';
import { CLI, spawnServer } from '../support/server.js';
import { OPERATOR_KEY } from '../support/teams.js';

export const MIB = 1 << 20;

export const settingsFor = (dataDir) => ({
  ...Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, ''])),
  SMARTPERFETTO_BACKEND_DATA_DIR: dataDir,
  SMARTPERFETTO_BACKEND_PORT: '0',
  SMARTPERFETTO_ENGINE_THREADS: '1',
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
});

/** A build of about so many MiB, which do not compress and all go into the database. */
export function buildOf(mib) {
  return benchmarkData(
    { timeMs: [1] },
    { params: { noise: randomBytes(0.75 * mib * MIB).toString('base64') } },
  );
}

export const mibIn = async (path) => Number.parseInt((await run('du', ['-sm', path])).stdout);

export async function mountDisk(t, mib, { isMigrated = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-disk-'));
  const [image, copy, root] = ['image', 'copy', 'root'].map((name) => join(folder, name));
  const dataDir = join(root, 'var', 'tracehound');
  const settings = settingsFor(dataDir);
  const servers = [];
  const killAll = () => Promise.all(servers.splice(0).map((server) => server.stop('SIGKILL')));
  // The journal would otherwise save much by itself, every five seconds.
  const mount = () => run('mount', ['-o', 'loop,commit=600', image, root]);
  const freeMib = () => (statfsSync(root).bavail * statfsSync(root).bsize) / MIB;

  mkdirSync(root);
  await run('mkfs.ext4', ['-q', '-m', '0', '-b', '4096', image, `${mib}M`]);
  await mount();
  t.teardown(async () => {
    await killAll();
    await run('umount', [root]);
    rmSync(folder, { recursive: true });
  });
  if (isMigrated) {
    cpSync(join(process.env.TEST_TEMPLATE, 'database'), join(dataDir, 'database'), { recursive: true });
  }

  /** What the file system has not yet sent to its device is lost: the image is copied, and the copy mounted. */
  async function cutPower() {
    await killAll();
    const isStill = () =>
      run('cmp', ['-s', image, copy]).then(
        () => true,
        () => false,
      );
    do await run('cp', ['--sparse=always', image, copy]);
    while (!(await isStill()));
    await run('umount', [root]);
    renameSync(copy, image);
    await mount();
  }

  return {
    root,
    dataDir,
    freeMib,
    cutPower,

    async start(changes) {
      servers.push(await spawnServer({ ...settings, ...changes }));
      return servers.at(-1);
    },

    /** Starts a server, and cuts the power as soon as `isTime` says so. */
    async cutDuringStart(isTime) {
      const child = spawn(process.execPath, [...process.execArgv, CLI, 'serve'], {
        env: { ...process.env, ...settings },
        stdio: 'ignore',
      });
      const exited = once(child, 'close');
      try {
        for (const end = Date.now() + 120_000; !isTime(); await sleep(1))
          if (child.exitCode !== null || Date.now() > end) throw new Error(`It never came to ${isTime}`);
      } finally {
        child.kill('SIGKILL');
        await exited;
      }
      await cutPower();
    },

    /** As another program would. Returns what undoes it. */
    async fill(mibLeft) {
      const filler = join(root, `filler-${randomBytes(4).toString('hex')}`);
      await run('sync', ['-f', root]);
      // With nothing to be left, it takes what there is and then fails.
      await run('fallocate', ['-l', String(Math.round((freeMib() - mibLeft) * MIB)), filler]).catch(
        (error) => {
          if (mibLeft > 0) throw error;
        },
      );
      await run('sync', ['-f', root]);
      return () => rmSync(filler);
    },
  };
}
