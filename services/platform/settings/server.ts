import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { httpUrl, integer, MAX_TIMER_MS, MIB, oneOf, section, setting, size, text } from './kinds.js';

const SETTINGS = {
  SMARTPERFETTO_BACKEND_PORT: setting(integer(0, 65535), 3000, 'The port to listen on; 0 picks a free one.'),
  SMARTPERFETTO_BACKEND_HOST: setting(
    text,
    '127.0.0.1',
    'The address to listen on. Anything but loopback needs team mode.',
  ),
  SMARTPERFETTO_PUBLIC_URL: setting(
    httpUrl,
    undefined,
    'The address at which people reach this server. Without it, the links of gates, alerts and webhooks are paths.',
  ),
  SMARTPERFETTO_BACKEND_DATA_DIR: setting(
    text,
    envPaths('tracehound', { suffix: '' }).data,
    'Holds uploaded traces and the embedded database.',
    "`tracehound` in the user's data directory",
  ),
  DATABASE_URL: setting(
    text,
    undefined,
    'A PostgreSQL 15+ connection URL. Unset, the embedded database is used.',
  ),
  PGSSLMODE: setting(text, undefined, "The database's `sslmode`, if `DATABASE_URL` has none.", '`prefer`'),
  PGSSLROOTCERT: setting(text, undefined, 'Likewise for `sslrootcert`: a file of authorities, or `system`.'),
  PGSSLCRL: setting(text, undefined, 'Likewise for `sslcrl`: a file of revoked certificates.'),
  PGSSLCERT: setting(text, undefined, "Likewise for `sslcert`: the file of the client's certificate."),
  PGSSLKEY: setting(text, undefined, "Likewise for `sslkey`: the file of that certificate's key."),
  SMARTPERFETTO_LOG_LEVEL: setting(
    oneOf('debug', 'info', 'warn', 'error', 'silent'),
    'info',
    'Logs are JSON lines on standard output.',
  ),
  SMARTPERFETTO_SHUTDOWN_GRACE_MS: setting(
    integer(0, MAX_TIMER_MS),
    20_000,
    'How long requests and runs in progress may go on after SIGTERM or SIGINT.',
  ),
  SMARTPERFETTO_STALL_TIMEOUT_MS: setting(
    integer(1, MAX_TIMER_MS),
    30_000,
    'How long a caller may send no part of a body, or read no part of a reply, before the request is ended.',
  ),
  BODY_LIMIT: setting(
    size,
    50 * MIB,
    'The largest JSON request body. Only exports take more than 8mb.',
    '50mb',
  ),
  SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: setting(
    size,
    5 * 1024 * MIB,
    'The largest upload. A value under 16mb counts as 16mb.',
    '5gb',
  ),
  HTTPS_PROXY: setting(text, undefined, 'The proxy through which commands call an `https://` server.'),
  HTTP_PROXY: setting(text, undefined, 'The same for an `http://` server.'),
  NO_PROXY: setting(text, undefined, 'The domains, addresses and ranges that commands call directly.'),
  https_proxy: setting(text, undefined, 'Wins over `HTTPS_PROXY`, as in curl.'),
  http_proxy: setting(text, undefined, 'Wins over `HTTP_PROXY`.'),
  no_proxy: setting(text, undefined, 'Wins over `NO_PROXY`.'),
};

export const server = section(SETTINGS, (values) => ({
  http: {
    host: values.SMARTPERFETTO_BACKEND_HOST,
    port: values.SMARTPERFETTO_BACKEND_PORT,
    publicUrl: values.SMARTPERFETTO_PUBLIC_URL?.replace(/\/+$/, '') ?? '',
    bodyLimitBytes: values.BODY_LIMIT,
    stallTimeoutMs: values.SMARTPERFETTO_STALL_TIMEOUT_MS,
    shutdownGraceMs: values.SMARTPERFETTO_SHUTDOWN_GRACE_MS,
  },
  logLevel: values.SMARTPERFETTO_LOG_LEVEL,
  dataDir: resolve(values.SMARTPERFETTO_BACKEND_DATA_DIR),
  databaseUrl: values.DATABASE_URL,
  databaseTls: {
    sslmode: values.PGSSLMODE,
    sslrootcert: values.PGSSLROOTCERT,
    sslcrl: values.PGSSLCRL,
    sslcert: values.PGSSLCERT,
    sslkey: values.PGSSLKEY,
  },
  maxUploadBytes: Math.max(16 * MIB, values.SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES),
  proxies: {
    https: values.https_proxy ?? values.HTTPS_PROXY,
    http: values.http_proxy ?? values.HTTP_PROXY,
    exceptions: (values.no_proxy ?? values.NO_PROXY)?.match(/[^\s,]+/g) ?? [],
  },
}));
