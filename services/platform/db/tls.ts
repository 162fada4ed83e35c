// libpq's TLS parameters, with libpq's meanings. The driver has others: to it, `require` means `verify-full`.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';
import { CodedError, messageOf } from '../errors.js';
import { demand } from '../settings/kinds.js';

const FILES = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
};
const NAMES = ['ssl', 'sslmode', 'sslpassword', 'sslnegotiation', 'channel_binding', ...Object.keys(FILES)];
const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
/** The driver's own spellings, which hosts of Node programs hand out. */
const DRIVER_MODES = new Map([
  ['true', 'verify-full'],
  ['1', 'verify-full'],
  ['false', 'disable'],
  ['0', 'disable'],
  ['no-verify', 'require'],
]);

/** By libpq's names. */
export type TlsParameters = Record<string, string | undefined>;

/** What every connection of a process is made with. */
export type ConnectionSettings = Pick<
  pg.ClientConfig,
  'connectionString' | 'connectionTimeoutMillis' | 'keepAlive' | 'enableChannelBinding' | 'sslnegotiation'
> & { ssl: ConnectionOptions | false };

/** Left in the URL, these would override whatever the driver is given beside it. */
function takeParameters(url: string): { connectionString: string; given: TlsParameters } {
  const [address = '', query = ''] = url.split(/\?(.*)/s);
  const given: TlsParameters = {};
  const others = query.split('&').filter((pair) => {
    const [written = '', value] = pair.split(/=(.*)/s).map(unescape);
    // The driver would ignore `sslMode`, and connect with less care than was asked for.
    const name = written.toLowerCase();
    if (!NAMES.includes(name)) return name;
    if (value) given[name] = value;
    return false;
  });
  return { connectionString: others.length > 0 ? `${address}?${others.join('&')}` : address, given };
}

function fileOf(parameters: TlsParameters, name: keyof typeof FILES): Buffer | undefined {
  const usual = join(homedir(), '.postgresql', FILES[name]);
  const path = parameters[name] ?? (existsSync(usual) ? usual : undefined);
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    throw new CodedError('invalid_configuration', `Cannot read the database's ${name}: ${messageOf(error)}.`);
  }
}

function modeOf(given: TlsParameters, fromEnvironment: TlsParameters): string {
  const { sslrootcert = fromEnvironment.sslrootcert } = given;
  // Unlike libpq's, this default does not go on in plain text when the URL's own authority refuses the server.
  const usual = sslrootcert === 'system' ? 'verify-full' : given.sslrootcert ? 'verify-ca' : 'prefer';
  const asked = given.sslmode ?? given.ssl ?? fromEnvironment.sslmode ?? usual;
  const mode = DRIVER_MODES.get(asked) ?? asked;
  demand(MODES.includes(mode), `The database's sslmode must be one of ${MODES.join(', ')}, not "${asked}".`);
  demand(
    sslrootcert !== 'system' || mode === 'verify-full',
    `sslrootcert=system needs sslmode=verify-full, not ${mode}: anyone can get a public certificate.`,
  );
  return mode;
}

function tlsOf(parameters: TlsParameters, mode: string): ConnectionOptions {
  const ca = parameters.sslrootcert === 'system' ? undefined : fileOf(parameters, 'sslrootcert');
  const cert = fileOf(parameters, 'sslcert');
  // The driver cannot insist on channel binding. A verified certificate keeps out the same impostor.
  const mustVerify = mode.startsWith('verify') || parameters.channel_binding === 'require';
  return {
    ca,
    crl: ca && fileOf(parameters, 'sslcrl'),
    cert,
    key: cert && fileOf(parameters, 'sslkey'),
    passphrase: parameters.sslpassword,
    rejectUnauthorized: mustVerify || ca !== undefined,
    // Public authorities vouch for anybody, so with them the name is always checked.
    ...(ca && mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
}

/** The ways to connect, in the order in which libpq tries them. */
function waysToConnect(url: string, fromEnvironment: TlsParameters): ConnectionSettings[] {
  const { connectionString, given } = takeParameters(url);
  const parameters = { ...fromEnvironment, ...given };
  const mode = modeOf(given, fromEnvironment);
  const plain: ConnectionSettings = {
    connectionString,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
    ssl: false,
  };
  const isUnixSocket = new pg.Client({ connectionString, ssl: true }).host.startsWith('/');
  if (mode === 'disable' || isUnixSocket) return [plain];
  const secure: ConnectionSettings = {
    ...plain,
    ssl: tlsOf(parameters, mode),
    sslnegotiation: parameters.sslnegotiation as ConnectionSettings['sslnegotiation'],
    enableChannelBinding: ['prefer', 'require'].includes(parameters.channel_binding ?? ''),
  };
  if (parameters.channel_binding === 'require' || parameters.sslnegotiation === 'direct') return [secure];
  return { allow: [plain, secure], prefer: [secure, plain] }[mode] ?? [secure];
}

/** The server is there, and will not be connected to in this way. One that is away or busy says nothing about TLS. */
function isRefusal(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return error.code?.startsWith('28') === true;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return /^(ERR_(O?SSL|TLS)_|UNABLE_TO_|INVALID_)|CERT|CRL/.test(code) || /not support SSL/.test(message);
}

function explain({ ssl }: ConnectionSettings, error: unknown): string {
  const isAboutCertificate = !(error instanceof pg.DatabaseError) && /certificate/i.test(messageOf(error));
  const advice = isAboutCertificate ? " sslrootcert must name the file of the server's authority." : '';
  return `${ssl ? 'With' : 'Without'} TLS: ${messageOf(error).replace(/[.\s]*$/, '.')}${advice}`;
}

/**
 * Finds the way in which the server lets us in. The pool, the queue and LISTEN all keep to it, so a process that
 * began with TLS never goes on without.
 */
export async function negotiate(url: string, fromEnvironment: TlsParameters): Promise<ConnectionSettings> {
  const refusals: string[] = [];
  for (const way of waysToConnect(url, fromEnvironment)) {
    const client = new pg.Client(way).on('error', () => undefined);
    try {
      await client.connect();
      return way;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusals.push(explain(way, error));
    } finally {
      await client.end();
    }
  }
  throw new CodedError('invalid_configuration', `Could not connect to DATABASE_URL. ${refusals.join(' ')}`);
}
