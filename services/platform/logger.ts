import { pino, type DestinationStream, type Logger as PinoLogger } from 'pino';

export type Logger = PinoLogger;

/** A query string can hold a sign-in's code, so it is not logged. */
const req = ({ method, url, ip }: { method: string; url: string; ip?: string }) => ({
  method,
  url: url.split('?')[0],
  remoteAddress: ip,
});

export const createLogger = (level: string, destination?: DestinationStream): Logger =>
  pino({ level, serializers: { req } }, destination);
