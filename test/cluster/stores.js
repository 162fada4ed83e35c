// PostgreSQL and SeaweedFS on loopback, which a test can stop and start again.
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { S3 } from '@aws-sdk/client-s3';
import pg from 'pg';
import { freePort } from '../support/free-port.js';
import { createAuthority } from './certificates.js';

export const run = promisify(execFile);
const PATIENCE_MS = 240_000;

/** The first value of `check` that is truthy. A throw counts as "not yet". */
export async function until(what, check) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(150)) {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting until ${what}`, { cause });
}

/** As a managed service is: it has a private certificate, and takes its user by TLS alone. `rules` are for other users. */
export async function startPostgres(rules = []) {
  const version = Math.max(...readdirSync('/usr/lib/postgresql').map(Number));
  const program = (name) => `/usr/lib/postgresql/${version}/bin/${name}`;
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-postgres-'));
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const isRoot = process.getuid() === 0;
  if (isRoot) await run('chown', ['postgres', folder]);
  const asOwner = (name, ...args) => {
    const [file, ...rest] = [...(isRoot ? ['runuser', '-u', 'postgres', '--'] : []), program(name), ...args];
    return run(file, [...rest, '-D', folder], { cwd: '/' });
  };
  const urlOf = (database) => `postgres://tracehound@127.0.0.1:${port}/${database}?sslmode=require`;
  const clientOf = (database, user = 'tracehound') => new pg.Client({ host: folder, port, database, user });
  async function query(database, text, user) {
    const client = clientOf(database, user);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }
  /** Keeps the locks of a statement until the returned function is called, or the server crashes. */
  async function lock(database, text) {
    const client = clientOf(database, 'postgres').on('error', () => {});
    await client.connect();
    await client.query(`BEGIN; ${text}`);
    return () => client.end();
  }
  const options = `-h 127.0.0.1 -p ${port} -k ${folder}`;
  const start = () => asOwner('pg_ctl', 'start', '-w', '-t', '240', '-l', join(folder, 'log'), '-o', options);
  const crash = () => asOwner('pg_ctl', 'stop', '-m', 'immediate');

  await asOwner('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync');
  const authority = createAuthority(folder);
  const { key } = authority.issue('server', 'IP:127.0.0.1');
  if (isRoot) await run('chown', ['postgres', key]);
  appendFileSync(join(folder, 'postgresql.conf'), "ssl = on\nssl_ca_file = 'authority.crt'\n");
  const access = ['local all all trust', 'hostssl all tracehound 127.0.0.1/32 trust', ...rules];
  writeFileSync(join(folder, 'pg_hba.conf'), `${access.join('\n')}\n`);
  await start();
  // No superuser, as on a managed service.
  await query('postgres', 'CREATE ROLE tracehound LOGIN CREATEDB CREATEROLE', 'postgres');
  return {
    folder,
    port,
    authority,
    program,
    query,
    lock,
    start,
    crash,
    createDatabase: (name) => query('postgres', `CREATE DATABASE ${name}`).then(() => urlOf(name)),
    async remove() {
      await crash().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function startSeaweed() {
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-seaweed-'));
  const ports = {};
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const flag of [`${part}.port`, `${part}.port.grpc`]) ports[flag] = await freePort();
  const flags = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    s3: true,
    's3.port.iceberg': 0,
    's3.localSocket': join(folder, 's3.sock'),
    'filer.localSocket': join(folder, 'filer.sock'),
    'master.telemetry': false,
    'master.raftHashicorp': true,
    'master.electionTimeout': '1s',
    'master.volumeSizeLimitMB': 64,
    'volume.max': 20,
  };
  const endpoint = `http://127.0.0.1:${ports['s3.port']}`;
  const credentials = { accessKeyId: 'tests', secretAccessKey: randomBytes(16).toString('hex') };
  const client = new S3({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true, maxAttempts: 1 });
  let child, exited;

  async function start() {
    child = spawn('weed', ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)], {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'pipe'],
      env: {
        PATH: process.env.PATH,
        TMPDIR: folder,
        AWS_ACCESS_KEY_ID: credentials.accessKeyId,
        AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      },
    });
    let log = '';
    child.stderr.on('data', (text) => (log = (log + text).slice(-2000)));
    exited = once(child, 'close');
    await once(child, 'spawn').catch((cause) => {
      exited.catch(() => {});
      throw new Error("SeaweedFS's weed must be on the PATH. See docs/topics/scaling.md.", {
        cause,
      });
    });
    await until('SeaweedFS answers', () => child.exitCode !== null || client.listBuckets({}));
    if (child.exitCode !== null) throw new Error(log);
  }
  async function crash() {
    child.kill('SIGKILL');
    await exited;
  }

  await start();
  return {
    client,
    start,
    crash,
    settings: {
      SMARTPERFETTO_S3_ENDPOINT: endpoint,
      SMARTPERFETTO_S3_BUCKET: 'traces',
      SMARTPERFETTO_S3_ACCESS_KEY_ID: credentials.accessKeyId,
      SMARTPERFETTO_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    /** The environment in which rclone's `store:` is the bucket. */
    rcloneRemote: {
      RCLONE_CONFIG_STORE_TYPE: 'alias',
      RCLONE_CONFIG_STORE_REMOTE: 'weed:traces',
      RCLONE_CONFIG_WEED_TYPE: 's3',
      RCLONE_CONFIG_WEED_PROVIDER: 'SeaweedFS',
      RCLONE_CONFIG_WEED_ENDPOINT: endpoint,
      RCLONE_CONFIG_WEED_ACCESS_KEY_ID: credentials.accessKeyId,
      RCLONE_CONFIG_WEED_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    },
    keys: async () =>
      (await client.listObjectsV2({ Bucket: 'traces' })).Contents?.map(({ Key }) => Key) ?? [],
    async remove() {
      client.destroy();
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
