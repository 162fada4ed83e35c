import { spawn, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './free-port.js';
import { eventually } from './teams.js';

const env = { PATH: `${process.env.PATH}:/usr/sbin` };
const isInstalled = !spawnSync('nginx', ['-v'], { env }).error;
if (!isInstalled && process.env.CI) throw new Error('nginx is not installed.');

/** Options for a test that needs it. */
export const withNginx = { skip: !isInstalled && 'needs nginx' };

/** A proxy on loopback with nginx's defaults, but for a shorter idle limit. Returns its URL. */
export async function startNginx(t, upstream, idleLimit) {
  const address = `127.0.0.1:${await freePort()}`;
  const folder = t.testdir();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; error_log stderr; events {}
     http { access_log off; ${temporary.join(' ')}
       server { listen ${address}; location / { proxy_pass ${upstream}; proxy_read_timeout ${idleLimit}; } } }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env, stdio: 'ignore' });
  t.teardown(() => nginx.kill());
  await eventually(() => fetch(`http://${address}/health`).catch(() => false));
  return `http://${address}`;
}
